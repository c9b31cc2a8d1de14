package app.tidemark.stream.sink;

import app.tidemark.model.Cancellation;
import app.tidemark.stream.batch.Batch;

/** Takes a tail's batches. A batch that was cut short comes again with the same id, rows and limit. */
public interface Sink {
    Sink NONE = (batch, subBatchRows, cancellation) -> {};

    /** May stop between two sub-batches if cancelled. */
    void write(Batch batch, int subBatchRows, Cancellation cancellation);
}
