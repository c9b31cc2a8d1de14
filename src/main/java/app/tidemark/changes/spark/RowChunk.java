package app.tidemark.changes.spark;

import app.tidemark.storage.FileErrors;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;

/** Consecutive rows of one version from one Parquet file. Each row is a {@link RowHeader} and then its cells. */
@SuppressWarnings("ArrayRecordComponent")
record RowChunk(Origin origin, byte[] rows) implements Serializable {
    /** A chunk ends once it reaches this size. */
    static final int BYTES = 1 << 18;

    /**
     * @param position that of its first row
     * @param number its index among its task's chunks
     */
    record Origin(long version, long position, int task, int number) implements Serializable {
        /** The same order however Spark splits the files into tasks. */
        static final Comparator<Origin> ORDER = Comparator.comparingLong(Origin::position)
                .thenComparingInt(Origin::task)
                .thenComparingInt(Origin::number);
    }

    /** A chunk that has been written to a file on the driver. */
    record Spilled(Origin origin, String file, long offset, int length) implements Serializable {
        long version() {
            return origin.version();
        }

        ByteBuffer read() {
            try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
                byte[] bytes = new byte[length];
                in.seek(offset);
                in.readFully(bytes);
                return ByteBuffer.wrap(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Writes chunks to a new file in a folder. */
    static List<Spilled> spill(Iterator<RowChunk> chunks, String folder) {
        File file = new File(folder, UUID.randomUUID().toString());
        List<Spilled> spilled = new ArrayList<>();
        long offset = 0;
        try (OutputStream out = new FileOutputStream(file)) {
            while (chunks.hasNext()) {
                RowChunk chunk = chunks.next();
                out.write(chunk.rows);
                spilled.add(new Spilled(chunk.origin, file.getPath(), offset, chunk.rows.length));
                offset += chunk.rows.length;
            }
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        }
        return spilled;
    }
}
