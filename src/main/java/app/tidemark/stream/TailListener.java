package app.tidemark.stream;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Line;
import app.tidemark.stream.batch.Batch;

/** Hears of a tail's progress, on the tail's own threads and one call at a time. */
public interface TailListener {
    /** Called once for each batch, after any sink has it. The rows can be read only during the call. */
    void batch(Batch batch, BatchSummary summary);

    default void reached(DeliveryStep step) {}

    /** Whether it wants {@link #early}. */
    default boolean showsEarly() {
        return false;
    }

    /** The rows of commits that a batch will bring later. This alone may be called during another call. */
    default void early(Batch rows) {}

    /** What was passed over. */
    void gap(Line.Skipped gap);

    /** Something else that the user should know, such as a schema change. */
    void note(String text);

    void status(TailStatus status);
}
