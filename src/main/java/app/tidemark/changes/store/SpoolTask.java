package app.tidemark.changes.store;

import app.tidemark.model.ChangeKind;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Runs in each Spark task, and writes that task's rows to a file instead of sending them through memory. */
record SpoolTask(String folder, StructType type)
        implements Function2<Integer, Iterator<InternalRow>, Iterator<SpoolTask.Run>> {
    static final int BUFFER = 1 << 16;

    /** Rows of one version that follow each other in one Parquet file, and where they were written. */
    record Run(long version, boolean removed, String source, long sourceOffset, int task, long offset)
            implements Serializable {
        /** The same for any split into tasks: by version, removed files first, then as the files hold them. */
        static final Comparator<Run> ORDER = Comparator.comparingLong(Run::version)
                .thenComparing(run -> !run.removed())
                .thenComparing(Run::source)
                .thenComparingLong(Run::sourceOffset)
                .thenComparingInt(Run::task)
                .thenComparingLong(Run::offset);
    }

    File fileOf(int task) {
        return new File(folder, "task-" + task);
    }

    /** Each row is its length, its kind and its bytes. A length of zero ends a run. */
    @Override
    public Iterator<Run> call(Integer task, Iterator<InternalRow> rows) throws IOException {
        List<Run> runs = new ArrayList<>();
        UnsafeProjection toBinary = UnsafeProjection.create(type);
        byte[] scratch = new byte[BUFFER];
        int kindColumn = type.size() - 3;
        UTF8String source = UTF8String.EMPTY_UTF8;
        long offset = 0;
        Run run = null;
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(fileOf(task)), BUFFER))) {
            while (rows.hasNext()) {
                InternalRow next = rows.next();
                UnsafeRow row = next instanceof UnsafeRow binary ? binary : toBinary.apply(next);
                ChangeKind kind = ChangeKind.of(String.valueOf(row.getUTF8String(kindColumn)));
                long version = row.getLong(kindColumn + 1);
                UTF8String file = InputFileBlockHolder.getInputFilePath();
                long fileOffset = InputFileBlockHolder.getStartOffset();
                if (run == null
                        || run.version() != version
                        || run.sourceOffset() != fileOffset
                        || !source.equals(file)) {
                    out.writeInt(0);
                    offset += Integer.BYTES;
                    source = file;
                    boolean removed =
                            kind == ChangeKind.DELETE && !file.toString().contains("/_change_data/");
                    run = new Run(version, removed, file.toString(), fileOffset, task, offset);
                    runs.add(run);
                }
                out.writeInt(row.getSizeInBytes());
                out.writeByte(RowStore.KINDS.indexOf(kind));
                row.writeToStream(out, scratch);
                offset += Integer.BYTES + 1L + row.getSizeInBytes();
            }
            out.writeInt(0);
        }
        return runs.iterator();
    }
}
