package app.tidemark.changes.store;

import app.tidemark.model.ChangeKind;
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
record SpoolTask(StructType type, Set<Long> fromChangeFiles)
        implements Function2<Integer, Iterator<InternalRow>, Iterator<Chunk>> {
    @Override
    public Iterator<Chunk> call(Integer task, Iterator<InternalRow> rows) {
        return new Packer(task, rows, type, fromChangeFiles);
    }

    private static final class Packer implements Iterator<Chunk> {
        private final int task;
        private final Iterator<InternalRow> rows;
        private final UnsafeProjection toBinary;
        private final int kindColumn;
        private final Set<Long> fromChangeFiles;
        private final byte[] scratch = new byte[1 << 12];
        private @Nullable UnsafeRow waiting;
        private int made;

        Packer(int task, Iterator<InternalRow> rows, StructType type, Set<Long> fromChangeFiles) {
            this.fromChangeFiles = fromChangeFiles;
            this.task = task;
            this.rows = rows;
            toBinary = UnsafeProjection.create(type);
            kindColumn = type.size() - 3;
        }

        private @Nullable UnsafeRow peek() {
            if (waiting == null && rows.hasNext()) {
                InternalRow next = rows.next();
                waiting = next instanceof UnsafeRow binary ? binary : toBinary.apply(next);
            }
            return waiting;
        }

        @Override
        public boolean hasNext() {
            return peek() != null;
        }

        @Override
        public Chunk next() {
            UnsafeRow row = Optional.ofNullable(peek()).orElseThrow();
            UTF8String file = InputFileBlockHolder.getInputFilePath();
            boolean changeFile = fromChangeFiles.contains(row.getLong(kindColumn + 1));
            Chunk.Origin origin = new Chunk.Origin(
                    row.getLong(kindColumn + 1),
                    !changeFile && kindOf(row) == ChangeKind.DELETE,
                    file.toString(),
                    InputFileBlockHolder.getStartOffset(),
                    task,
                    made++);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(bytes);
            try {
                do {
                    out.writeInt(row.getSizeInBytes());
                    out.writeByte(RowStore.KINDS.indexOf(kindOf(row)));
                    row.writeToStream(out, scratch);
                    waiting = null;
                    row = peek();
                } while (row != null
                        && bytes.size() < Chunk.BYTES
                        && row.getLong(kindColumn + 1) == origin.version()
                        && (changeFile || origin.removed() == (kindOf(row) == ChangeKind.DELETE))
                        && InputFileBlockHolder.getStartOffset() == origin.sourceOffset()
                        && file.equals(InputFileBlockHolder.getInputFilePath()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Chunk(origin, bytes.toByteArray());
        }

        private ChangeKind kindOf(UnsafeRow row) {
            return ChangeKind.of(
                    String.valueOf(row.getUTF8String(kindColumn)),
                    row.getLong(kindColumn + 1),
                    InputFileBlockHolder.getInputFilePath());
        }
    }
}
