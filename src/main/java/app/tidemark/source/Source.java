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
 * One feed on one server, for any thread. A position is one line of JSON, and is also the offset that Spark logs for the
 * stream. A fault is a {@link Problem}, after which the next call connects afresh.
 */
public interface Source extends AutoCloseable {
    /** Counting costs the server time, so {@link #waiting} may stop here. */
    int MOST_COUNTED = 100_000;

    /**
     * What a feed is.
     *
     * @param name as the server has it, whatever was typed
     * @param id differs once the feed has been deleted and made again
     * @param columns those that are known before any row is read
     * @param key the names of the columns that identify a row, if the source knows
     */
    record Outline(String name, String id, List<SourceColumn> columns, List<String> key) {}

    /** Where reading can go on, and what has expired before there. */
    record Onward(String position, Optional<Expired> lost) {}

    /** The feeds that the connection could be given. */
    List<String> feeds(Cancellation cancellation);

    Outline describe(Cancellation cancellation);

    /** The position of {@link Position.Earliest}, {@link Position.Latest} or a {@link Position.Time}. */
    String locate(Position start, Cancellation cancellation);

    Onward check(String position, Cancellation cancellation);

    /** How much lies beyond a position, if the source can tell. */
    default OptionalLong waiting(String position, Cancellation cancellation) {
        return OptionalLong.empty();
    }

    /** Tells whether a position is past all that the feed holds now. */
    Predicate<String> horizon(Cancellation cancellation);

    /** A stream of {@link Event#toJson events}, which must fail rather than pass over one. */
    Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation);

    /** A position for people, in no language. */
    String label(String position);

    /** Names a failure of the stream, if it is one of this source's. */
    default Optional<Problem> explain(Throwable failure) {
        return Optional.empty();
    }

    @Override
    void close();
}
