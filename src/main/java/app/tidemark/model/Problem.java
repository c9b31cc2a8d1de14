package app.tidemark.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on: what went wrong, and the next step. Any other exception is a bug. */
public final class Problem extends RuntimeException {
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
    private transient @Nullable Offer offer;

    private Problem(String key, boolean wrongUsage, Object... arguments) {
        super(Text.withoutControls(Text.of(key, arguments)));
        this.key = key;
        this.nextStep = Text.withoutControls(Text.of(key + ".next", arguments));
        this.wrongUsage = wrongUsage;
    }

    /** The cause is the message under {@code key}, and the next step the one under {@code key.next}. */
    public static Problem of(String key, Object... arguments) {
        return new Problem(key, false, arguments);
    }

    /** A request that would be wrong for any table. */
    public static Problem usage(String key, Object... arguments) {
        return new Problem(key, true, arguments);
    }

    public Problem causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    public Problem offering(Offer remedy) {
        offer = remedy;
        return this;
    }

    public String key() {
        return key;
    }

    public String what() {
        return requireNonNull(getMessage());
    }

    public String nextStep() {
        return nextStep;
    }

    public boolean isWrongUsage() {
        return wrongUsage;
    }

    /** Whether object storage failed to answer, which says nothing about the files in it. */
    public boolean isOfStorage() {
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

    public Optional<Offer> offer() {
        return Optional.ofNullable(offer);
    }

    /** The cause and the next step as one paragraph. */
    public String inFull() {
        return what() + " " + nextStep;
    }

    /** A remedy that the window can apply at a click. */
    public sealed interface Offer {}

    public record OpenTable(Path table) implements Offer {}

    /** To add or mend the connection that serves an address. */
    public record Connect(String address) implements Offer {}

    /** To let a tail go on from where it halted. */
    public sealed interface GoOn extends Offer {}

    /** The number is what the tail must then be allowed to pass. */
    public record SkipGap(long upTo) implements GoOn {}

    /** Someone else has changed the tail's target, last in this version of it. */
    public record AcceptEdits(long upTo) implements GoOn {}
}
