package app.tidemark.changes.store;

import java.util.Iterator;
import java.util.Objects;

/** A list of row references on disk. */
public final class RowRefList implements Iterable<RowRef> {
    private final SpillFile file;
    private final long start;
    private final long size;

    RowRefList(SpillFile file, long start, long size) {
        this.file = file;
        this.start = start;
        this.size = size;
    }

    public long size() {
        return size;
    }

    /** Up to {@code count} references from {@code from} on. */
    public RowRefList slice(long from, long count) {
        return new RowRefList(file, start + from * RowRef.BYTES, Math.max(0, Math.min(count, size - from)));
    }

    @Override
    public Iterator<RowRef> iterator() {
        return new Iterator<>() {
            private final ReadAheadBuffer input = new ReadAheadBuffer(file);
            private long next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public RowRef next() {
                return RowRef.readFrom(input.at(start + Objects.checkIndex(next++, size) * RowRef.BYTES, RowRef.BYTES));
            }
        };
    }
}
