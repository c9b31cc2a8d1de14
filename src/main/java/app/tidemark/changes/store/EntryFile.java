package app.tidemark.changes.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Lists of entries on disk. One list is written at a time, and any number are read. */
public final class EntryFile implements AutoCloseable {
    private final SpillFile file;

    EntryFile(Path folder) {
        file = new SpillFile(folder);
    }

    /** The list of all that {@code source} hands to its argument. */
    public synchronized Entries write(Consumer<Consumer<Entry>> source) {
        long start = file.size();
        ByteBuffer buffer = ByteBuffer.allocate(Entry.BYTES);
        source.accept(entry -> file.append(entry.writeTo(buffer.clear()).array(), Entry.BYTES));
        return new Entries(file, start, (file.size() - start) / Entry.BYTES);
    }

    long bytes() {
        return file.size();
    }

    @Override
    public void close() {
        file.close();
    }
}
