package app.tidemark.stream.sink;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.stream.batch.Batch;
import java.util.Optional;

/** Writes a tail's batches. An interrupted batch is passed again with the same id, rows and limit. */
public interface Sink {
    Sink NONE = (batch, subBatchRows, cancellation, partWritten) -> {};

    /**
     * Writes a batch. May stop between two sub-batches if cancelled.
     *
     * @param partWritten run after each durable write to the target
     */
    void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten);

    /** Present if it writes to a Delta table, whose log can be compared with the checkpoint. */
    default Optional<TargetReconciler<?>> reconciler() {
        return Optional.empty();
    }
}
