package app.tidemark.changes.spark;

import app.tidemark.changes.store.RowStore;
import app.tidemark.log.FeedFile;
import app.tidemark.model.ChangeType;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Runs in each Spark task, and packs that task's rows into chunks as they come. */
record ChunkTask(StructType type, Set<Long> fromChangeFiles)
        implements Function2<Integer, Iterator<InternalRow>, Iterator<RowChunk>> {
    @Override
    public Iterator<RowChunk> call(Integer task, Iterator<InternalRow> rows) {
        return new ChunkIterator(task, rows);
    }

    private final class ChunkIterator implements Iterator<RowChunk> {
        private final int task;
        private final Iterator<InternalRow> rows;
        private final UnsafeProjection toBinary = UnsafeProjection.create(type);
        private final int kindColumn = type.size() - 3;
        private final byte[] scratch = new byte[1 << 12];
        private @Nullable UnsafeRow peeked;
        private int chunkCount;

        ChunkIterator(int task, Iterator<InternalRow> rows) {
            this.task = task;
            this.rows = rows;
        }

        private @Nullable UnsafeRow peek() {
            if (peeked == null && rows.hasNext()) {
                InternalRow next = rows.next();
                peeked = next instanceof UnsafeRow binary ? binary : toBinary.apply(next);
            }
            return peeked;
        }

        @Override
        public boolean hasNext() {
            return peek() != null;
        }

        @Override
        public RowChunk next() {
            UnsafeRow row = Optional.ofNullable(peek()).orElseThrow();
            UTF8String file = InputFileBlockHolder.getInputFilePath();
            long version = row.getLong(kindColumn + 1);
            boolean changeFile = fromChangeFiles.contains(version);
            boolean removed = !changeFile && kindOf(row) == ChangeType.DELETE;
            long offset = InputFileBlockHolder.getStartOffset();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            try {
                do {
                    out.writeInt(row.getSizeInBytes());
                    out.writeByte(RowStore.KINDS.indexOf(kindOf(row)));
                    row.writeToStream(out, scratch);
                    peeked = null;
                    row = peek();
                } while (row != null
                        && bytes.size() < RowChunk.BYTES
                        && row.getLong(kindColumn + 1) == version
                        && (changeFile || removed == (kindOf(row) == ChangeType.DELETE))
                        && InputFileBlockHolder.getStartOffset() == offset
                        && file.equals(InputFileBlockHolder.getInputFilePath()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            FeedFile.Order order = new FeedFile.Order(version, removed, file.toString());
            return new RowChunk(new RowChunk.Origin(order, offset, task, chunkCount++), bytes.toByteArray());
        }

        private ChangeType kindOf(UnsafeRow row) {
            return ChangeType.of(
                    String.valueOf(row.getUTF8String(kindColumn)),
                    row.getLong(kindColumn + 1),
                    InputFileBlockHolder.getInputFilePath());
        }
    }
}
