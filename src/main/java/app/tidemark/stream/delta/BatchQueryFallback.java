package app.tidemark.stream.delta;

import static java.util.stream.Collectors.joining;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.BatchCommitter.BatchDescriptor;
import app.tidemark.stream.BatchCommitter.ReadMode;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.batch.BatchPlanner;
import app.tidemark.stream.batch.PlannedBatch;
import app.tidemark.stream.checkpoint.CheckpointInspector;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import java.time.Instant;
import java.util.Optional;

/**
 * Reads with batch queries where Delta's stream can't: at versions whose feed is off or deleted, at schema changes, and
 * in the backlog before them, which a stream would read with the wrong schema. It forms the same batches.
 */
final class BatchQueryFallback {

    private final TailedTable table;
    private final TailCheckpoint<DeltaOffset> checkpoint;

    private final TailListener listener;
    private long lastSchemaChangeReported = -1;

    BatchQueryFallback(TailedTable table) {
        this.table = table;
        this.checkpoint = table.context().checkpoint();
        this.listener = table.context().listener();
    }

    /** Delivers one batch, or moves past one gap or schema change. */
    void step(Timeline timeline, TailSettings settings, Cancellation cancellation) {
        checkpoint.invalidateQuery();
        TailState<DeltaOffset> state = checkpoint.state();
        DeltaOffset at = state.position();
        Optional<Gap> snapshotLost = at.snapshot() ? CheckpointInspector.snapshotGap(timeline, at) : Optional.empty();
        if (snapshotLost.isPresent()
                && isMirror()
                && at.version() == timeline.latest().version()) {
            // A new copy would hit the same gap.
            throw ErrorCode.MIRROR_SOURCE_INCOMPLETE.exception(timeline.location(), at.version());
        } else if (snapshotLost.isPresent()) {
            skipGap(snapshotLost.get(), timeline, state.firstUnusedBatch());
        } else if (state.pending() != null) {
            redeliver(state.pending(), timeline, cancellation);
        } else if (at.snapshot()) {
            deliver(state.nextBatch(), at, DeltaOffset.before(at.version() + 1), timeline, cancellation);
        } else if (timeline.coverageAt(at.version()) != FeedCoverage.RECORDED) {
            VersionRange backlog =
                    new VersionRange(at.version(), timeline.latest().version());
            skipGap(timeline.gaps(backlog, false).get(0), timeline, state.nextBatch());
        } else if (reportSchemaChange(timeline.at(at.version())) && isMirror()) {
            restartFromSnapshot(timeline, state.nextBatch());
        } else {
            PlannedBatch next = new BatchPlanner(timeline, table.log()::feedFiles, settings).next(at);
            if (next.files() == 0) {
                checkpoint.update(now -> now.advancedTo(next.to(), now.nextBatch()));
            } else {
                deliver(state.nextBatch(), at, next.to(), timeline, cancellation);
            }
        }
    }

    private void redeliver(TailState.Pending<DeltaOffset> pending, Timeline timeline, Cancellation cancellation) {
        VersionRange versions =
                new VersionRange(pending.from().version(), pending.to().lastVersionRead());
        Optional<Gap> lost = timeline.gaps(versions, false).stream()
                .filter(gap -> gap.versions().to() >= pending.from().nextCommit())
                .findFirst();
        if (lost.isPresent()) {
            // The batch may be partly written and can't be split the same way again, so all of it counts as a gap.
            skipGap(new Gap(versions, lost.get().coverage()), timeline, pending.batch() + 1);
        } else {
            deliver(pending.batch(), pending.from(), pending.to(), timeline, cancellation);
        }
    }

    private void deliver(long id, DeltaOffset from, DeltaOffset to, Timeline timeline, Cancellation cancellation) {
        // Spark's startup must not count towards the batch's duration.
        table.context().engine().awaitReady(cancellation);
        table.deliver(new BatchDescriptor<>(id, from, to, ReadMode.BATCH_QUERY, Instant.now()), timeline, cancellation);
    }

    private void skipGap(Gap gap, Timeline timeline, long nextBatch) {
        long allowed = table.context().gapsAllowedUpTo().get();
        if (checkpoint.state().destination().writes() && gap.versions().to() > allowed) {
            ErrorCode code = isMirror() ? ErrorCode.TAIL_MIRROR_GAP : ErrorCode.TAIL_GAP;
            throw code.exception(gap.versions().inWords(), gap.coverage().reason())
                    .withRemedy(new TidemarkException.SkipGap(gap.versions().to()));
        }
        listener.gap(gap);
        timeline.commits(gap.versions()).forEach(this::reportSchemaChange);
        if (isMirror()) {
            restartFromSnapshot(timeline, nextBatch);
        } else {
            checkpoint.update(
                    state -> state.advancedTo(DeltaOffset.before(gap.versions().to() + 1), nextBatch));
        }
    }

    /** Reports a commit's schema change once, and returns whether it has one. */
    private boolean reportSchemaChange(Commit commit) {
        if (!commit.schemaChanges().isEmpty() && commit.version() > lastSchemaChangeReported) {
            lastSchemaChangeReported = commit.version();
            String changes =
                    commit.schemaChanges().stream().map(SchemaChange::inWords).collect(joining(", "));
            listener.note(Text.of("tail.schemaChanged", commit.version(), changes));
        }
        return !commit.schemaChanges().isEmpty();
    }

    private boolean isMirror() {
        return checkpoint.state().destination().kind() == Destination.Kind.MIRROR;
    }

    /** Only a fresh copy makes a mirror equal its source after a gap or a schema change. */
    private void restartFromSnapshot(Timeline timeline, long nextBatch) {
        listener.note(Text.of("tail.mirrorRecopied"));
        checkpoint.update(state ->
                state.advancedTo(DeltaOffset.snapshotOf(timeline.latest().version()), nextBatch));
    }
}
