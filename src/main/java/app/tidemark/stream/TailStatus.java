package app.tidemark.stream;

import app.tidemark.model.Offset;
import app.tidemark.model.Problem;
import java.util.Optional;

/**
 * Where a tail stands.
 *
 * @param problem why it is retrying, has halted, or has stopped without being told to
 */
public record TailStatus(Phase phase, Offset position, long nextBatch, Optional<Problem> problem) {
    public enum Phase {
        STARTING,
        RUNNING,
        PAUSED,
        /** A fault that may pass. The tail tries again by itself. */
        RETRYING,
        /** It can be resumed once the cause is mended. */
        HALTED,
        STOPPED
    }
}
