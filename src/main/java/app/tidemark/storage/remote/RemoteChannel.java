package app.tidemark.storage.remote;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads one remote file. */
final class RemoteChannel implements SeekableByteChannel {
    private static final int MAX_READ = 1 << 20;

    private final FSDataInputStream in;
    private final long size;
    private final Address file;
    private long position;
    private boolean open = true;

    RemoteChannel(FSDataInputStream in, long size, Address file) {
        this.in = in;
        this.size = size;
        this.file = file;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        if (position >= size) {
            return -1;
        }
        try {
            byte[] bytes = new byte[Math.min(MAX_READ, into.remaining())];
            in.seek(position);
            int count = in.read(bytes, 0, bytes.length);
            into.put(bytes, 0, Math.max(0, count));
            position += Math.max(0, count);
            return count;
        } catch (StoreException e) {
            throw e.toTidemarkException();
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(file.toString());
        }
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long to) {
        position = to;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long to) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() throws IOException {
        open = false;
        in.close();
    }
}
