package app.tidemark.changes.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;

/** A file that holds lists of row references. One list is written at a time, and any number are read. */
public final class RowRefFile implements AutoCloseable {
    private final SpillFile file;

    RowRefFile(Path folder) {
        file = new SpillFile(folder);
    }

    /** Writes the references that {@code source} passes to its argument, and returns them as a list. */
    public synchronized RowRefList write(Consumer<Consumer<RowRef>> source) {
        long start = file.size();
        ByteBuffer buffer = ByteBuffer.allocate(RowRef.BYTES);
        source.accept(ref -> file.append(ref.writeTo(buffer.clear()).array(), RowRef.BYTES));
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
