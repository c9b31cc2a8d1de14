package app.tidemark.error;

import static java.util.Objects.requireNonNull;

import app.tidemark.i18n.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on: what went wrong, and the next step. Any other exception is a bug. */
public final class TidemarkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String nextStep;
    private transient @Nullable Remedy remedy;

    TidemarkException(ErrorCode code, Object... arguments) {
        super(Text.withoutControls(Text.of(code.messageKey(), arguments)));
        this.code = code;
        this.nextStep = Text.withoutControls(Text.of(code.messageKey() + ".next", arguments));
    }

    public TidemarkException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    public TidemarkException withRemedy(Remedy suggested) {
        remedy = suggested;
        return this;
    }

    public ErrorCode code() {
        return code;
    }

    public boolean is(ErrorCode other) {
        return code.equals(other);
    }

    public String summary() {
        return requireNonNull(getMessage());
    }

    public String nextStep() {
        return nextStep;
    }

    public boolean isUsageError() {
        return code.category() == ErrorCategory.USAGE;
    }

    /** Whether object storage failed to answer, which says nothing about the files in it. */
    public boolean isFromObjectStore() {
        return code.messageKey().startsWith("problem.store.");
    }

    /** Whether a server is unreachable or overloaded, and will likely be back. */
    public boolean isOutage() {
        return code.category() == ErrorCategory.OUTAGE;
    }

    /** Whether the same work may succeed a moment later, as when a drive stalls or a file is still being copied. */
    public boolean isTransient() {
        return code.category() == ErrorCategory.TRANSIENT || isOutage();
    }

    public Optional<Remedy> remedy() {
        return Optional.ofNullable(remedy);
    }

    /** The cause and the next step as one paragraph. */
    public String fullMessage() {
        return summary() + " " + nextStep;
    }

    /** A remedy that the window can apply at a click. */
    public sealed interface Remedy {}

    public record OpenTable(String name, String path) implements Remedy {}

    /** Correct a statement at some offset into its text. */
    public record EditAt(String statement, int offset) implements Remedy {}

    /** Add or correct the connection for an address. */
    public record Connect(String address) implements Remedy {}

    /** Resume a tail from where it halted. */
    public sealed interface ResumeTail extends Remedy {}

    /** Let the tail skip a gap, up to this version or position. */
    public record SkipGap(long upTo) implements ResumeTail {}

    /** Accept another writer's changes to the tail's target, up to this version of the target. */
    public record AcceptEdits(long upTo) implements ResumeTail {}
}
