package app.tidemark.stream;

import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Timeline;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** What a {@link Tail} needs of whatever it reads. Only the tail's own thread gives it work. */
public interface Driver extends AutoCloseable {
    /**
     * Does the next piece of work, and returns when that is done, fails or is called off.
     *
     * @param arrived whether catching up is over
     * @param progress to be run now and then while all is well
     */
    void advance(Orders orders, BooleanSupplier arrived, Cancellation cancellation, Runnable progress);

    /** Tells whether the tail has read all that there is now. */
    BooleanSupplier horizon(Cancellation cancellation);

    /** Whether standing still is no sign of a fault. */
    boolean isIdle();

    void allowGapsUpTo(long mark);

    default void recoverFromFault() {}

    default Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
