package app.tidemark.stream;

import app.tidemark.engine.Engine;
import app.tidemark.model.Offset;
import app.tidemark.storage.Scratch;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;

/** The objects that all parts of one tail share. */
public record TailContext<P extends Offset>(
        Engine engine, Scratch scratch, Checkpoint<P> checkpoint, Courier<P> committer, TailListener listener) {
    public TailState<P> state() {
        return checkpoint.state();
    }
}
