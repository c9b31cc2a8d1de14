package app.tidemark.changes.spark;

import app.tidemark.changes.store.RowHeader;
import com.google.common.collect.AbstractIterator;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs in each Spark task, and packs that task's rows into chunks as they come. */
record ChunkTask(StructType type, int layoutId, boolean reconstructed)
        implements Function2<Integer, Iterator<InternalRow>, Iterator<RowChunk>> {
    @Override
    public Iterator<RowChunk> call(Integer task, Iterator<InternalRow> rows) {
        ScannedRows scanned = new ScannedRows(type, layoutId, reconstructed);
        ByteBuffer headerBytes = ByteBuffer.allocate(RowHeader.BYTES);
        return new AbstractIterator<>() {
            private @Nullable InternalRow row = rows.hasNext() ? rows.next() : null;
            private int chunkCount;

            @Override
            protected @Nullable RowChunk computeNext() {
                if (row == null) {
                    return endOfData();
                }
                RowHeader header = scanned.header(row);
                RowChunk.Origin origin =
                        new RowChunk.Origin(scanned.version(row), header.position(), task, chunkCount++);
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                while (row != null
                        && bytes.size() < RowChunk.BYTES
                        && RowHeader.fileNumber(header.position()) == RowHeader.fileNumber(origin.position())) {
                    UnsafeRow cells = scanned.cells(row);
                    bytes.writeBytes(header.writeTo(headerBytes.clear(), cells.getSizeInBytes())
                            .array());
                    bytes.writeBytes(cells.getBytes());
                    row = rows.hasNext() ? rows.next() : null;
                    header = row == null ? header : scanned.header(row);
                }
                return new RowChunk(origin, bytes.toByteArray());
            }
        };
    }
}
