package app.tidemark.error;

import static java.util.Objects.requireNonNull;

import app.tidemark.i18n.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on: what went wrong, and the next step. Any other exception is a bug. */
public final class TidemarkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final Set<String> TRANSIENT = Set.of(
            "problem.io",
            "problem.path.denied",
            "problem.file.unreadable",
            "problem.file.vanished",
            "problem.table.gone",
            "problem.table.changed",
            "problem.log.empty",
            "problem.log.corrupt",
            "problem.log.missingCommit",
            "problem.conflict",
            "problem.target.unmounted",
            "problem.target.concurrentWrite",
            "problem.store.other",
            "problem.source.other",
            "problem.engine.stopped");

    private final String key;
    private final String nextStep;
    private final boolean wrongUsage;
    private transient @Nullable Remedy remedy;

    private TidemarkException(String key, boolean wrongUsage, Object... arguments) {
        super(Text.withoutControls(Text.of(key, arguments)));
        this.key = key;
        this.nextStep = Text.withoutControls(Text.of(key + ".next", arguments));
        this.wrongUsage = wrongUsage;
    }

    /** The cause is the message under {@code key}, and the next step the one under {@code key.next}. */
    public static TidemarkException of(String key, Object... arguments) {
        return new TidemarkException(key, false, arguments);
    }

    /** A request that would be wrong for any table. */
    public static TidemarkException usage(String key, Object... arguments) {
        return new TidemarkException(key, true, arguments);
    }

    public TidemarkException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    public TidemarkException withRemedy(Remedy remedy) {
        remedy = remedy;
        return this;
    }

    public String key() {
        return key;
    }

    public String summary() {
        return requireNonNull(getMessage());
    }

    public String nextStep() {
        return nextStep;
    }

    public boolean isUsageError() {
        return wrongUsage;
    }

    /** Whether object storage failed to answer, which says nothing about the files in it. */
    public boolean isFromObjectStore() {
        return key.startsWith("problem.store.");
    }

    /** Whether a server is away or overloaded, and will likely be back. */
    public boolean isOutage() {
        return List.of(
                        "problem.store.unreachable",
                        "problem.store.busy",
                        "problem.cluster.unreachable",
                        "problem.source.unreachable",
                        "problem.source.badResponse",
                        "problem.source.busy")
                .contains(key);
    }

    /** Whether the same work may succeed a moment later, as when a drive stalls or a file is still being copied. */
    public boolean isTransient() {
        return TRANSIENT.contains(key) || isOutage();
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

    public record OpenTable(Path table) implements Remedy {}

    /** To add or mend the connection that serves an address. */
    public record Connect(String address) implements Remedy {}

    /** To let a tail go on from where it halted. */
    public sealed interface ResumeTail extends Remedy {}

    /** The number is what the tail must then be allowed to pass. */
    public record SkipGap(long upTo) implements ResumeTail {}

    /** Someone else has changed the tail's target, last in this version of it. */
    public record AcceptEdits(long upTo) implements ResumeTail {}
}
