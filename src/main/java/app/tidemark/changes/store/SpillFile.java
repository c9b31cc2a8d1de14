package app.tidemark.changes.store;

import app.tidemark.storage.FileErrors;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;

/** A temporary file that is written at its end and read anywhere, from any thread. Closing deletes it. */
final class SpillFile implements AutoCloseable {
    private static final int BUFFER = 1 << 16;

    private final Path path;
    // Not a channel: Spark stops a stream by interrupting its thread, and that would close a channel.
    private final RandomAccessFile file;
    private final ByteBuffer unwritten = ByteBuffer.allocate(BUFFER);
    private long written;
    private boolean closed;

    SpillFile(Path folder) {
        try {
            path = Files.createTempFile(folder, "spill", null);
            file = new RandomAccessFile(path.toFile(), "rw");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized long size() {
        return written + unwritten.position();
    }

    synchronized void append(byte[] bytes, int length) {
        if (length > unwritten.remaining()) {
            flush();
        }
        if (length > BUFFER) {
            write(bytes, length);
        } else {
            unwritten.put(bytes, 0, length);
        }
    }

    private void flush() {
        write(unwritten.array(), unwritten.position());
        unwritten.clear();
    }

    private void write(byte[] bytes, int length) {
        checkOpen();
        try {
            file.seek(written);
            file.write(bytes, 0, length);
            written += length;
        } catch (IOException e) {
            throw FileErrors.unchecked(path, e);
        }
    }

    /** Reads up to {@code length} bytes; fewer at the end of the file. */
    synchronized int read(long position, byte[] into, int length) {
        checkOpen();
        int count = (int) Math.min(length, size() - position);
        if (position + count > written) {
            flush();
        }
        try {
            file.seek(position);
            file.readFully(into, 0, count);
            return count;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void checkOpen() {
        if (closed) {
            throw new CancellationException("These rows are no longer wanted");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            file.close();
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
