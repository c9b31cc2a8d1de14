package app.tidemark.log;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.StoragePath;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * A deletion vector's descriptor, which says where the indexes of a data file's deleted rows are stored.
 *
 * @param storageType "u" for a file named by a UUID, "p" for a path, or "i" for a vector in the log itself
 */
record DeletionVector(String storageType, String pathOrInline, int offset, int size, long cardinality) {
    private static final int PORTABLE = 1_681_511_377;
    private static final int NATIVE = 1_681_511_376;

    static Optional<DeletionVector> of(JsonNode json) {
        return json.isObject()
                ? Optional.of(new DeletionVector(
                        json.path("storageType").asText(),
                        json.path("pathOrInlineDv").asText(),
                        json.path("offset").asInt(),
                        json.path("sizeInBytes").asInt(),
                        json.path("cardinality").asLong()))
                : Optional.empty();
    }

    /** The path of its file, in the log's format. Empty for an inline vector. */
    Optional<String> file() {
        return switch (storageType) {
            case "u" -> Optional.of(KernelInternals.vectorFile(pathOrInline));
            case "p" -> Optional.of(pathOrInline);
            case "i" -> Optional.empty();
            default -> throw new IllegalArgumentException("Unknown storage type " + storageType);
        };
    }

    /** @param dataFile the file that it belongs to, for a message */
    Roaring64NavigableMap read(DataFileResolver files, StoragePath dataFile) {
        Optional<StoragePath> stored = file().map(files::resolve);
        try {
            Roaring64NavigableMap rows = decode(
                    stored.isPresent() ? bytesIn(stored.get()) : KernelInternals.inlineVector(pathOrInline, size));
            if (rows.getLongCardinality() != cardinality) {
                throw new IOException("It has " + rows.getLongCardinality() + " rows, and the log says " + cardinality);
            }
            return rows;
        } catch (NoSuchFileException e) {
            throw ErrorCode.FILE_VANISHED.exception(stored.orElse(dataFile)).causedBy(e);
        } catch (FileSystemException e) {
            throw new UncheckedIOException(e);
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw ErrorCode.FILE_DELETION_VECTOR
                    .exception(stored.orElse(dataFile))
                    .causedBy(e);
        }
    }

    /** Layout, big-endian: the vector's size, the vector, its CRC-32. */
    private byte[] bytesIn(StoragePath file) throws IOException {
        try (SeekableByteChannel channel = file.open()) {
            DataInputStream in = new DataInputStream(Channels.newInputStream(channel.position(offset)));
            byte[] bytes = in.readInt() == size ? in.readNBytes(size) : new byte[0];
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if (bytes.length != size || in.readInt() != (int) checksum.getValue()) {
                throw new IOException("Its size or checksum is wrong");
            }
            return bytes;
        }
    }

    /** A little-endian magic number says which of the protocol's two forms follows. */
    private static Roaring64NavigableMap decode(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        Roaring64NavigableMap rows = new Roaring64NavigableMap();
        int magic = Integer.reverseBytes(in.readInt());
        if (magic == PORTABLE) {
            rows.deserializePortable(in);
        } else if (magic == NATIVE) {
            int count = Integer.reverseBytes(in.readInt());
            for (long high = 0; high < count; high++) {
                RoaringBitmap low = new RoaringBitmap();
                low.deserialize(ByteBuffer.wrap(in.readNBytes(Integer.reverseBytes(in.readInt()))));
                for (int row : low) {
                    rows.addLong(high << Integer.SIZE | Integer.toUnsignedLong(row));
                }
            }
        } else {
            throw new IOException("It has the unknown magic number " + magic);
        }
        return rows;
    }
}
