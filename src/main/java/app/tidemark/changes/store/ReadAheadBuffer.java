package app.tidemark.changes.store;

import java.nio.ByteBuffer;

/** One reader's window on a {@link SpillFile}. It reads far ahead while the reader walks on, and little if it jumps. */
final class ReadAheadBuffer {
    private static final int NEAR = 512;
    private static final int FAR = 1 << 16;

    private final SpillFile file;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private long start;
    private int ahead = NEAR;

    ReadAheadBuffer(SpillFile file) {
        this.file = file;
    }

    /** A buffer positioned at {@code length} bytes of the file. The next call reuses it. */
    ByteBuffer at(long position, int length) {
        long end = start + window.limit();
        if (position < start || position + length > end) {
            ahead = position >= start && position <= end + Math.max(NEAR, ahead) ? Math.min(FAR, ahead * 2) : NEAR;
            int wanted = Math.max(length, ahead);
            if (window.capacity() < wanted) {
                window = ByteBuffer.allocate(wanted);
            }
            window.clear().limit(file.read(position, window.array(), wanted));
            start = position;
        }
        return window.position((int) (position - start));
    }
}
