package app.tidemark.changes.store;

import app.tidemark.storage.Scratch;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/** Hands rows back to Spark, unchanged and in order, through a temporary file. Closing deletes it. */
public final class RowFrame implements AutoCloseable {
    private final StructType type;
    private final Path file;
    private final UnsafeProjection toBinary;
    private final DataOutputStream out;
    private final byte[] scratch = new byte[SpoolTask.BUFFER];
    private long rows;

    public RowFrame(RowStore store, StructType type) {
        this.type = type;
        this.file = store.folder().resolve("frame-" + UUID.randomUUID());
        this.toBinary = UnsafeProjection.create(type);
        try {
            out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file.toFile()), SpoolTask.BUFFER));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void add(InternalRow row) {
        UnsafeRow binary = row instanceof UnsafeRow ready ? ready : toBinary.apply(row);
        try {
            out.writeInt(binary.getSizeInBytes());
            binary.writeToStream(out, scratch);
            rows++;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The rows so far, as one partition. */
    public Dataset<Row> toDataset(SparkSession spark) {
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        JavaRDD<InternalRow> source = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(List.of(file.toString()), 1)
                .flatMap(new Reading(type.size(), rows));
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(source.rdd(), type, false);
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Scratch.discard(file);
        }
    }

    private record Reading(int columns, long rows) implements FlatMapFunction<String, InternalRow> {
        @Override
        public Iterator<InternalRow> call(String path) throws IOException {
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(new FileInputStream(path), SpoolTask.BUFFER));
            TaskContext.get().addTaskCompletionListener((org.apache.spark.util.TaskCompletionListener)
                    task -> org.apache.commons.io.IOUtils.closeQuietly(in));
            return LongStream.range(0, rows).mapToObj(i -> next(in)).iterator();
        }

        private InternalRow next(DataInputStream in) {
            try {
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                UnsafeRow row = new UnsafeRow(columns);
                row.pointTo(bytes, bytes.length);
                return row;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
