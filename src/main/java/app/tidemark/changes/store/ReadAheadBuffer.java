package app.tidemark.changes.store;

import java.nio.ByteBuffer;

/** Buffers one reader's reads of a {@link SpillFile}. It reads further ahead while access is sequential. */
final class ReadAheadBuffer {
    private static final int MIN_AHEAD = 512;
    private static final int MAX_AHEAD = 1 << 16;

    private final SpillFile file;
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private long start;
    private int ahead = MIN_AHEAD;

    ReadAheadBuffer(SpillFile file) {
        this.file = file;
    }

    /** A buffer with at least {@code length} bytes from a position in the file. The next call reuses it. */
    ByteBuffer at(long position, int length) {
        long end = start + buffer.limit();
        if (position < start || position + length > end) {
            ahead = position >= start && position <= end + Math.max(MIN_AHEAD, ahead)
                    ? Math.min(MAX_AHEAD, ahead * 2)
                    : MIN_AHEAD;
            int wanted = Math.max(length, ahead);
            if (buffer.capacity() < wanted) {
                buffer = ByteBuffer.allocate(wanted);
            }
            buffer.clear().limit(file.read(position, buffer.array(), wanted));
            start = position;
        }
        return buffer.position((int) (position - start));
    }
}
