package app.tidemark.stream;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Commit;
import app.tidemark.model.Coverage;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Gap;
import app.tidemark.model.Problem;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.batch.Forecast;
import app.tidemark.stream.batch.PlannedBatch;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.Doctor;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Instant;
import java.util.Optional;

/**
 * Reads with batch queries where Delta's stream can't: at versions whose feed is off or deleted, at schema changes, and
 * in the backlog before them, which a stream would read with the wrong schema. It forms the same batches.
 */
final class Detour {

    private final TailedTable source;
    private final Checkpoint<FeedOffset> checkpoint;

    private final TailListener listener;
    private volatile long mayPassUpTo = -1;
    private long announced = -1;

    Detour(TailedTable source) {
        this.source = source;
        this.checkpoint = source.context().checkpoint();
        this.listener = source.context().listener();
    }

    /** A tail with a target halts at a gap until this allows it. */
    void allowGapsUpTo(long version) {
        mayPassUpTo = version;
    }

    /** Delivers one batch, or moves past one gap or schema change. */
    void step(Timeline timeline, TailSettings settings, Cancellation cancellation) {
        checkpoint.endQuery();
        TailState<FeedOffset> state = checkpoint.state();
        FeedOffset at = state.position();
        Optional<Gap> snapshotLost = at.snapshot() ? Doctor.snapshotGap(timeline, at) : Optional.empty();
        if (snapshotLost.isPresent()
                && isMirror()
                && at.version() == timeline.latest().version()) {
            // A new copy would hit the same gap.
            throw Problem.of("problem.mirror.sourceIncomplete", timeline.location(), at.version());
        } else if (snapshotLost.isPresent()) {
            pass(snapshotLost.get(), timeline, state.unusedBatch());
        } else if (state.pending() != null) {
            repeat(state.pending(), timeline, cancellation);
        } else if (at.snapshot()) {
            deliver(state.nextBatch(), at, FeedOffset.before(at.version() + 1), timeline, cancellation);
        } else if (timeline.coverageAt(at.version()) != Coverage.RECORDED) {
            VersionRange backlog =
                    new VersionRange(at.version(), timeline.latest().version());
            pass(timeline.gaps(backlog, false).get(0), timeline, state.nextBatch());
        } else if (announce(timeline.at(at.version())) && isMirror()) {
            copyAgain(timeline, state.nextBatch());
        } else {
            PlannedBatch next = new Forecast(timeline, source.log()::feedFiles, settings).next(at);
            if (next.files() == 0) {
                checkpoint.update(now -> now.advancedTo(next.to(), now.nextBatch()));
            } else {
                deliver(state.nextBatch(), at, next.to(), timeline, cancellation);
            }
        }
    }

    private void repeat(TailState.Pending<FeedOffset> pending, Timeline timeline, Cancellation cancellation) {
        VersionRange versions =
                new VersionRange(pending.from().version(), pending.to().lastTouched());
        Optional<Gap> lost = timeline.gaps(versions, false).stream()
                .filter(gap -> gap.versions().to() >= pending.from().nextCommit())
                .findFirst();
        if (lost.isPresent()) {
            // The batch may be partly written and can't be split the same way again, so all of it counts as a gap.
            pass(new Gap(versions, lost.get().coverage()), timeline, pending.batch() + 1);
        } else {
            deliver(pending.batch(), pending.from(), pending.to(), timeline, cancellation);
        }
    }

    private void deliver(long id, FeedOffset from, FeedOffset to, Timeline timeline, Cancellation cancellation) {
        // Spark's startup must not count towards the batch's duration.
        source.context().engine().awaitReady(cancellation);
        source.deliver(id, from, to, Courier.Route.BATCH_QUERY, Instant.now(), timeline, cancellation);
    }

    private void pass(Gap gap, Timeline timeline, long nextBatch) {
        if (checkpoint.state().destination().writes() && gap.versions().to() > mayPassUpTo) {
            String key = isMirror() ? "problem.tail.mirrorGap" : "problem.tail.gap";
            throw Problem.of(key, gap.versions().inWords(), gap.coverage().reason())
                    .offering(new Problem.SkipGap(gap.versions().to()));
        }
        listener.gap(gap);
        timeline.commits(gap.versions()).forEach(this::announce);
        if (isMirror()) {
            copyAgain(timeline, nextBatch);
        } else {
            checkpoint.update(
                    state -> state.advancedTo(FeedOffset.before(gap.versions().to() + 1), nextBatch));
        }
    }

    /** Reports a commit's schema change once, and returns whether it has one. */
    private boolean announce(Commit commit) {
        if (!commit.schemaChanges().isEmpty() && commit.version() > announced) {
            announced = commit.version();
            listener.note(Text.of(
                    "tail.schemaChanged",
                    commit.version(),
                    commit.schemaChanges().stream().map(SchemaChange::inWords).collect(joining(", "))));
        }
        return !commit.schemaChanges().isEmpty();
    }

    private boolean isMirror() {
        return checkpoint.state().destination().kind() == Destination.Kind.MIRROR;
    }

    /** Only a fresh copy makes a mirror equal its source after a gap or a schema change. */
    private void copyAgain(Timeline timeline, long nextBatch) {
        listener.note(Text.of("tail.copyAgain"));
        checkpoint.update(state ->
                state.advancedTo(FeedOffset.snapshotOf(timeline.latest().version()), nextBatch));
    }
}
