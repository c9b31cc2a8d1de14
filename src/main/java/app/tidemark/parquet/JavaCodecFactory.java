package app.tidemark.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses pages in plain Java, since Parquet's codecs load Hadoop's settings and a native library. */
final class JavaCodecFactory implements CompressionCodecFactory {
    private interface PageDecompressor extends BytesInputDecompressor {
        @Override
        default void decompress(ByteBuffer in, int compressedSize, ByteBuffer out, int size) {
            throw new UnsupportedOperationException("Only off the heap");
        }

        @Override
        default void release() {}
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return switch (codec) {
            case UNCOMPRESSED -> (PageDecompressor) (compressed, size) -> compressed;
            case SNAPPY -> adapt(new SnappyDecompressor());
            case ZSTD -> adapt(new ZstdDecompressor());
            case LZ4_RAW -> adapt(new Lz4Decompressor());
            case GZIP ->
                (PageDecompressor) (compressed, size) -> {
                    try (InputStream in = new GZIPInputStream(compressed.toInputStream())) {
                        return BytesInput.from(in.readNBytes(size));
                    }
                };
            default -> throw new UnsupportedReadException("the codec " + codec);
        };
    }

    private static PageDecompressor adapt(Decompressor codec) {
        return (compressed, size) -> {
            byte[] in = compressed.toInputStream().readNBytes(Math.toIntExact(compressed.size()));
            byte[] out = new byte[size];
            if (codec.decompress(in, 0, in.length, out, 0, size) != size) {
                throw new IOException("A page is shorter than its header says");
            }
            return BytesInput.from(out);
        };
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("Only for reading");
    }

    @Override
    public void release() {
        // Nothing is pooled.
    }
}
