package app.tidemark.changes.spark;

import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.storage.LocalPath;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Spark's Parquet writer, run on the driver. A job can't be used, since executors may not share this disk. */
public final class DriverParquetWriter implements AutoCloseable {
    private final OutputWriter out;
    private final RowProjection projection;

    /** @param projection turns each stored row into the columns that are written */
    public DriverParquetWriter(SparkSession spark, Path file, StructType type, RowProjection projection) {
        this.projection = projection;
        Job job = Uncheck.get(() -> Job.getInstance(spark.sessionState().newHadoopConf()));
        out = new ParquetFileFormat()
                .prepareWrite(spark, job, scala.collection.immutable.Map$.MODULE$.empty(), type)
                .newInstance(
                        new LocalPath(file).toHadoopString(),
                        type,
                        new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID()));
    }

    /** Writes a row's own columns, followed by the given values. */
    public void write(StoredRow row, List<?> more) {
        out.write(new JoinedRow(projection.apply(row), toRow(more)));
    }

    /** Writes values as one record. A stored row among them becomes a struct. */
    public void write(List<?> values) {
        out.write(toRow(values));
    }

    private InternalRow toRow(List<?> values) {
        return new GenericInternalRow(values.stream().map(this::toInternal).toArray());
    }

    private @Nullable Object toInternal(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return new GenericArrayData(items.stream().map(this::toInternal).toArray());
        }
        return value instanceof StoredRow row
                ? projection.apply(row).copy()
                : value instanceof String text ? UTF8String.fromString(text) : value;
    }

    @Override
    public void close() {
        out.close();
    }
}
