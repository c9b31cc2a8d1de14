package app.tidemark.stream;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.Timeline;
import app.tidemark.tail.DeltaOffset;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Reads one kind of input for a {@link Tail}. Only the tail's own thread makes it read. */
public interface TailRunner extends AutoCloseable {
    /**
     * Does the next unit of work, and returns when that finishes, fails or is cancelled.
     *
     * @param caughtUp whether a catch-up has reached its end
     * @param progress run periodically while there is no failure
     */
    void advance(TailDirective directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress);

    /** Returns a test of whether the tail has read everything that exists now. */
    BooleanSupplier caughtUpTest(Cancellation cancellation);

    /** Whether there is no new data. A runner that reports progress only after a successful trigger need not tell. */
    default boolean isIdle() {
        return true;
    }

    default void recoverFromFailure() {}

    default Optional<DeltaOffset> plannedEnd(Timeline timeline) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
