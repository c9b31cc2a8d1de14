package app.tidemark.changes.store;

import java.util.Iterator;
import java.util.Objects;

/** A list of entries on disk. */
public final class Entries implements Iterable<Entry> {
    private final SpillFile file;
    private final long start;
    private final long size;

    Entries(SpillFile file, long start, long size) {
        this.file = file;
        this.start = start;
        this.size = size;
    }

    public long size() {
        return size;
    }

    /** Up to {@code count} entries from {@code from} on. */
    public Entries slice(long from, long count) {
        return new Entries(file, start + from * Entry.BYTES, Math.max(0, Math.min(count, size - from)));
    }

    @Override
    public Iterator<Entry> iterator() {
        return new Iterator<>() {
            private final ReadAhead window = new ReadAhead(file);
            private long next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public Entry next() {
                return Entry.readFrom(window.at(start + Objects.checkIndex(next++, size) * Entry.BYTES, Entry.BYTES));
            }
        };
    }
}
