package app.tidemark.stream;

import app.tidemark.engine.SparkEngine;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.Offset;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The objects that all parts of one tail share.
 *
 * @param gapsAllowedUpTo a tail with a target halts at a gap until this allows it
 */
public record TailContext<P extends Offset>(
        SparkEngine engine,
        ScratchFolder scratch,
        TailCheckpoint<P> checkpoint,
        BatchCommitter<P> committer,
        TailListener listener,
        AtomicLong gapsAllowedUpTo) {
    public TailState<P> state() {
        return checkpoint.state();
    }
}
