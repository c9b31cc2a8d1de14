package app.tidemark.stream.sink;

import app.tidemark.model.Cancellation;
import app.tidemark.stream.batch.Batch;
import java.util.Optional;

/** Takes a tail's batches. A batch that was cut short comes again with the same id, rows and limit. */
public interface Sink {
    Sink NONE = (batch, subBatchRows, cancellation, partWritten) -> {};

    /**
     * May stop between two sub-batches if cancelled.
     *
     * @param partWritten to be run after each write that the target keeps
     */
    void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten);

    /** Present if it writes to a Delta table, whose log can be compared with the checkpoint. */
    default Optional<TargetReconciler<?>> reconciler() {
        return Optional.empty();
    }
}
