package app.tidemark.stream;

import app.tidemark.error.TidemarkException;
import app.tidemark.tail.Offset;
import java.util.Optional;

/**
 * A tail's phase and position.
 *
 * @param problem why it is retrying, has halted, or has stopped without being told to
 */
public record TailStatus(Phase phase, Offset position, long nextBatch, Optional<TidemarkException> problem) {
    public enum Phase {
        STARTING,
        RUNNING,
        PAUSED,
        /** After a failure that may be transient. The tail retries by itself. */
        RETRYING,
        /** The tail can be resumed once the cause is fixed. */
        HALTED,
        STOPPED
    }
}
