package app.tidemark.source;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.VersionSpec;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceColumn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/**
 * A thread-safe client for one change feed on one server. A position is one line of JSON, and is also the offset that
 * Spark logs for the stream. A failure is a {@link TidemarkException}, after which the next call reconnects.
 */
public interface Source extends AutoCloseable {
    /** Counting is expensive for the server, so {@link #countAfter} may stop at this number. */
    int MAX_COUNT = 100_000;

    /**
     * A feed's identity and columns.
     *
     * @param name the server's name for it, which may differ from what was entered
     * @param id changes when the feed is deleted and recreated
     * @param columns the columns that are known before any row is read
     * @param key the names of the columns that identify a row, if the source knows them
     */
    record FeedInfo(String name, String id, List<SourceColumn> columns, List<String> key) {}

    /** The position from which reading can resume, and any events before it that have expired. */
    record ResumePoint(String position, Optional<RetentionGap> lost) {}

    /** Lists the feeds that this connection can read. */
    List<String> feeds(Cancellation cancellation);

    FeedInfo describe(Cancellation cancellation);

    /** The position of {@link VersionSpec.Earliest}, {@link VersionSpec.Latest} or a {@link VersionSpec.Time}. */
    String locate(VersionSpec start, Cancellation cancellation);

    ResumePoint resumePoint(String position, Cancellation cancellation);

    /** Counts the events after a position, if the source can. */
    default OptionalLong countAfter(String position, Cancellation cancellation) {
        return OptionalLong.empty();
    }

    /** Returns a test of whether a position is past everything that the feed holds now. */
    Predicate<String> caughtUpTest(Cancellation cancellation);

    /** Returns a stream of {@link SourceEvent#toJson events}. It must fail rather than skip an event. */
    Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation);

    /** Formats a position for display. The text is not translated. */
    String label(String position);

    /** Translates a failure of the stream, if it is specific to this source. */
    default Optional<TidemarkException> explain(Throwable failure) {
        return Optional.empty();
    }

    @Override
    void close();
}
