package app.tidemark.changes.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Lists of entries on disk. One list is written at a time, and any number are read. */
public final class RowRefFile implements AutoCloseable {
    private final SpillFile file;

    RowRefFile(Path folder) {
        file = new SpillFile(folder);
    }

    /** The list of all that {@code source} hands to its argument. */
    public synchronized RowRefList write(Consumer<Consumer<RowRef>> source) {
        long start = file.size();
        ByteBuffer buffer = ByteBuffer.allocate(RowRef.BYTES);
        source.accept(entry -> file.append(entry.writeTo(buffer.clear()).array(), RowRef.BYTES));
        return new RowRefList(file, start, (file.size() - start) / RowRef.BYTES);
    }

    long bytes() {
        return file.size();
    }

    @Override
    public void close() {
        file.close();
    }
}
