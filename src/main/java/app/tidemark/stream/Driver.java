package app.tidemark.stream;

import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Reads one kind of input for a {@link Tail}. Only the tail's own thread makes it read. */
public interface Driver extends AutoCloseable {
    /**
     * Does the next unit of work, and returns when that finishes, fails or is cancelled.
     *
     * @param caughtUp whether a catch-up has reached its end
     * @param progress run periodically while there is no failure
     */
    void advance(Orders directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress);

    /** Returns a test of whether the tail has read everything that exists now. */
    BooleanSupplier horizon(Cancellation cancellation);

    /** Whether the tail is idle because there is no new data. */
    boolean isIdle();

    /** Allows gaps up to the limit in a {@link Problem.SkipGap}. */
    void allowGapsUpTo(long limit);

    default void recoverFromFault() {}

    default Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
