package app.tidemark.storage.hadoop;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSInputStream;

/**
 * Reads a file through a channel. On Windows, unlike a {@code FileInputStream}, this lets the file be renamed
 * meanwhile.
 */
final class FileChannelInputStream extends FSInputStream {
    private final FileChannel channel;
    private long position;

    FileChannelInputStream(FileChannel channel) {
        this.channel = channel;
    }

    @Override
    public void seek(long target) throws IOException {
        if (target < 0) {
            throw new EOFException("Cannot seek to " + target);
        }
        position = target;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
        return false;
    }

    @Override
    public int available() throws IOException {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, channel.size() - position));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = read(position, buffer, offset, length);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public int read(long from, byte[] buffer, int offset, int length) throws IOException {
        return length == 0 ? 0 : channel.read(ByteBuffer.wrap(buffer, offset, length), from);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
