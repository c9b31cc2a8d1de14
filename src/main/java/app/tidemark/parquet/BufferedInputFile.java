package app.tidemark.parquet;

import app.tidemark.storage.StoragePath;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/**
 * A file that is read in blocks, since Parquet reads its footer and its indexes a byte at a time. The last block is
 * kept, so that a small file in an object store costs one request.
 */
final class BufferedInputFile extends InputStream implements InputFile {
    private static final int LAST_BLOCK = 256 << 10;
    private static final int BLOCK = 32 << 10;

    private final Closeable file;
    private final RangeReader reader;
    private final long length;
    private final ByteBuffer lastBlock;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private long blockStart;
    private long position;

    private interface RangeReader {
        void readFully(long start, byte[] into, int offset, int count) throws IOException;
    }

    private BufferedInputFile(Closeable file, long length, RangeReader reader) {
        this.file = file;
        this.length = length;
        this.reader = reader;
        this.lastBlock = ByteBuffer.allocate((int) Math.min(length, LAST_BLOCK)).limit(0);
    }

    /** @param size 0 if it is unknown */
    static BufferedInputFile open(StoragePath path, long size) throws IOException {
        if (path.isRemote()) {
            SeekableByteChannel channel = path.open(size);
            return new BufferedInputFile(
                    channel,
                    channel.size(),
                    (start, into, offset, count) ->
                            IOUtils.readFully(channel.position(start), ByteBuffer.wrap(into, offset, count)));
        }
        // Not a channel: Spark stops a stream by interrupting its thread, and that would close a channel.
        RandomAccessFile local = new RandomAccessFile(path.local().orElseThrow().toFile(), "r");
        return new BufferedInputFile(local, local.length(), (start, into, offset, count) -> {
            local.seek(start);
            local.readFully(into, offset, count);
        });
    }

    @Override
    public int read() throws IOException {
        return position < length ? Byte.toUnsignedInt(advance(1).get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
        if (position >= length) {
            return -1;
        }
        int count = (int) Math.min(wanted, length - position);
        if (count >= BLOCK && position < length - lastBlock.capacity()) {
            reader.readFully(position, into, offset, count);
            position += count;
        } else {
            advance(count).get(into, offset, count);
        }
        return count;
    }

    /** Moves past some bytes, and returns a buffer that is positioned at them. */
    private ByteBuffer advance(int count) throws IOException {
        long start = position;
        position += count;
        long lastStart = length - lastBlock.capacity();
        if (start >= lastStart) {
            if (lastBlock.limit() == 0) {
                reader.readFully(lastStart, lastBlock.array(), 0, lastBlock.capacity());
            }
            return lastBlock.clear().position((int) (start - lastStart));
        }
        if (start < blockStart || position > blockStart + block.capacity()) {
            block = ByteBuffer.allocate(BLOCK);
            blockStart = start;
            reader.readFully(start, block.array(), 0, BLOCK);
        }
        return block.position((int) (start - blockStart));
    }

    @Override
    public long getLength() {
        return length;
    }

    /** All streams share one position, and closing one closes the file. */
    @Override
    public SeekableInputStream newStream() {
        return new DelegatingSeekableInputStream(this) {
            @Override
            public long getPos() {
                return position;
            }

            @Override
            public void seek(long to) {
                position = to;
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
