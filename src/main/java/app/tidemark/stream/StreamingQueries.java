package app.tidemark.stream;

import app.tidemark.storage.hadoop.HadoopFiles;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;

/** Starts and stops Spark's streaming queries. */
public final class StreamingQueries {
    private StreamingQueries() {}

    public static StreamingQuery start(DataStreamWriter<?> writer, Path checkpoint, long triggerMillis) {
        try {
            return writer.option("checkpointLocation", HadoopFiles.nameOf(checkpoint))
                    .trigger(Trigger.ProcessingTime(triggerMillis))
                    .start();
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void stop(StreamingQuery query) {
        try {
            query.stop();
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }
}
