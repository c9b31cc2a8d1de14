package app.tidemark.source;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Expired;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceColumn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/**
 * A thread-safe client for one change feed on one server. A position is one line of JSON, and is also the offset that
 * Spark logs for the stream. A failure is a {@link Problem}, after which the next call reconnects.
 */
public interface Source extends AutoCloseable {
    /** Counting is expensive for the server, so {@link #waiting} may stop at this number. */
    int MOST_COUNTED = 100_000;

    /**
     * A feed's identity and columns.
     *
     * @param name the server's name for it, which may differ from what was entered
     * @param id changes when the feed is deleted and recreated
     * @param columns the columns that are known before any row is read
     * @param key the names of the columns that identify a row, if the source knows them
     */
    record Outline(String name, String id, List<SourceColumn> columns, List<String> key) {}

    /** The position from which reading can resume, and any events before it that have expired. */
    record Onward(String position, Optional<Expired> lost) {}

    /** Lists the feeds that this connection can read. */
    List<String> feeds(Cancellation cancellation);

    Outline describe(Cancellation cancellation);

    /** The position of {@link Position.Earliest}, {@link Position.Latest} or a {@link Position.Time}. */
    String locate(Position start, Cancellation cancellation);

    Onward check(String position, Cancellation cancellation);

    /** Counts the events after a position, if the source can. */
    default OptionalLong waiting(String position, Cancellation cancellation) {
        return OptionalLong.empty();
    }

    /** Returns a test of whether a position is past everything that the feed holds now. */
    Predicate<String> horizon(Cancellation cancellation);

    /** Returns a stream of {@link Event#toJson events}. It must fail rather than skip an event. */
    Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation);

    /** Formats a position for display. The text is not translated. */
    String label(String position);

    /** Translates a failure of the stream, if it is specific to this source. */
    default Optional<Problem> explain(Throwable failure) {
        return Optional.empty();
    }

    @Override
    void close();
}
