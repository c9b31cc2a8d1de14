package app.tidemark.changes.spark;

import app.tidemark.storage.StoragePath;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;

/** Writes one Parquet file with Spark's writer, on the driver or in a task. */
public record ParquetFileWriter(
        OutputWriterFactory factory, SerializableConfiguration settings, String file, StructType type)
        implements Serializable {
    public static ParquetFileWriter of(SparkSession spark, StoragePath file, StructType type) {
        Job job = Uncheck.get(() -> Job.getInstance(spark.sessionState().newHadoopConf()));
        OutputWriterFactory factory =
                new ParquetFileFormat().prepareWrite(spark, job, scala.collection.immutable.Map$.MODULE$.empty(), type);
        return new ParquetFileWriter(
                factory, new SerializableConfiguration(job.getConfiguration()), file.toHadoopString(), type);
    }

    /** Writes the rows that {@code source} passes to its argument. */
    public void write(Consumer<Consumer<InternalRow>> source) {
        OutputWriter out =
                factory.newInstance(file, type, new TaskAttemptContextImpl(settings.value(), new TaskAttemptID()));
        try {
            source.accept(out::write);
        } finally {
            out.close();
        }
    }
}
