package app.tidemark.stream.sink;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.storage.TableRef;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.checkpoint.TargetState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.Offset;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Compares a checkpoint with the log of its Delta target. Either may have been restored from a backup, and the target
 * may have been edited. If the target's commits show how far the tail got, the checkpoint is moved there. Otherwise the
 * tail stops.
 */
public final class TargetReconciler<P extends Offset> {
    private final TailCheckpoint<P> checkpoint;
    private final TableLog log;
    private final TableRef target;
    private volatile long editsAcceptedUpTo = -1;

    TargetReconciler(TailCheckpoint<P> checkpoint, TableLog log) {
        this.checkpoint = checkpoint;
        this.log = log;
        this.target = log.location();
    }

    /** Lets the tail continue despite edits to the target, up to the version in a {@link TidemarkException.AcceptEdits}. */
    public void acceptEditsUpTo(long version) {
        editsAcceptedUpTo = version;
    }

    /** Returns whether the checkpoint's position or batch number had to move. It writes nothing to the target. */
    public boolean reconcile(Consumer<String> notes) {
        TailState<P> before = checkpoint.state();
        if (before.targetId().isEmpty()) {
            return false;
        }
        TargetChecks.checkSame(target, before.targetId(), before.target().drive(), log);
        TailState<P> after = reconciled(before, TargetHistory.of(log, before, -1), notes);
        if (!after.equals(before)) {
            checkpoint.update(state -> after);
        }
        return !after.withTargetState(before.target()).equals(before);
    }

    /** Returns the target's state after a batch, and throws if someone else wrote to it meanwhile. */
    public TargetState afterBatch() {
        TargetHistory history = TargetHistory.of(log, checkpoint.state(), -1);
        if (history.edit().isPresent() || history.isUndone() || history.rolledBack()) {
            throw ErrorCode.TARGET_CONCURRENT_WRITE.exception(target);
        }
        return atLatest(checkpoint.state(), history).target();
    }

    private TailState<P> reconciled(TailState<P> state, TargetHistory history, Consumer<String> notes) {
        if (isTableMirror(state) && ((DeltaOffset) state.position()).startsSnapshot() && state.pending() == null) {
            // The next batch replaces every row, so only its number matters.
            long batch = unusedBatch(state, history);
            return atLatest(batch == state.nextBatch() ? state : state.restartedFromSnapshot(batch), history);
        }
        if (history.edit().isPresent()) {
            Commit edit = history.edit().get();
            requireConsent(state, edit, editsAcceptedUpTo >= edit.version());
            return isTableMirror(state) ? restartedFromSnapshot(state, history, notes) : acceptEdit(state, edit, notes);
        }
        Optional<TargetHistory.Write> write = history.effective();
        Optional<WriteDescriptor<P>> descriptor =
                write.flatMap(own -> WriteDescriptor.parse(own.userMetadata(), state.position()));
        if (history.isUndone() && write.isEmpty() && history.reachedKnown()) {
            return resumedAt(state.position(), state, history, notes);
        }
        if (history.isUndone() && descriptor.filter(WriteDescriptor::last).isEmpty()) {
            Commit restore = history.restore().orElseThrow();
            // This RESTORE loses rows, so accepting a later edit does not cover it.
            requireConsent(
                    state, restore, editsAcceptedUpTo == restore.version() || editsAcceptedUpTo == Long.MAX_VALUE);
            if (isTableMirror(state)) {
                return restartedFromSnapshot(state, history, notes);
            }
            notes.accept(Text.of("tail.editsAccepted", target, restore.version()));
            return atLatest(reconciled(state, history.ignoringRestores(), notes), history);
        }
        if (!history.isUndone() && !history.rolledBack() && !isAhead(state, history, descriptor)) {
            return state.target().version() >= 0 || state.pending() != null
                    ? state
                    : withFirstTargetVersion(state, history, notes);
        }
        Set<String> key = Set.copyOf(state.destination().key());
        if (isTableMirror(state)
                && descriptor.filter(own -> Set.copyOf(own.key()).equals(key)).isEmpty()) {
            return restartedFromSnapshot(state, history, notes);
        }
        if (descriptor.isPresent() && descriptor.get().last()) {
            return resumedAt(descriptor.get().batch().to(), state, history, notes);
        }
        // Other sources can't be reread exactly, so only a Delta table's batch can be finished from its offsets.
        if (descriptor.isPresent() && state.position() instanceof DeltaOffset) {
            TailState.Pending<P> batch = descriptor.get().batch();
            notes.accept(Text.of("tail.resumedFromTarget", target, batch.from().inWords()));
            return state.withQuery(null)
                    .advancedTo(batch.from(), batch.batch())
                    .withPending(batch)
                    .withTargetState(state.target().at(-1, 0));
        }
        throw (history.rolledBack() ? ErrorCode.TARGET_BEHIND : ErrorCode.TARGET_AHEAD)
                .exception(target, checkpoint.folder());
    }

    /** Whether the target holds a write that the checkpoint does not know of. */
    private boolean isAhead(TailState<P> state, TargetHistory history, Optional<WriteDescriptor<P>> descriptor) {
        Optional<Long> batch = lastBatchWritten(state, history);
        TailState.Pending<P> pending = state.pending();
        if (batch.isEmpty()
                || (pending != null
                        && descriptor.map(own -> own.batch().equals(pending)).orElse(batch.get() == pending.batch()))) {
            return false;
        }
        return batch.get() >= state.nextBatch()
                || (history.reachedKnown()
                        && descriptor.filter(WriteDescriptor::last).isPresent());
    }

    private Optional<Long> lastBatchWritten(TailState<P> state, TargetHistory history) {
        boolean mayBeCleaned =
                !history.reachedKnown() && history.timeline().first().version() > 0;
        return history.newest()
                .map(TargetHistory.Write::batch)
                .or(() -> mayBeCleaned
                        ? log.lastTransaction(state.appId()).map(WriteDescriptor::batchOf)
                        : Optional.empty());
    }

    /** A RESTORE does not reset Delta's record of the last transaction, so a batch number can never be reused. */
    private long unusedBatch(TailState<P> state, TargetHistory history) {
        return Math.max(
                state.firstUnusedBatch(), lastBatchWritten(state, history).orElse(-1L) + 1);
    }

    private TailState<P> resumedAt(P position, TailState<P> state, TargetHistory history, Consumer<String> notes) {
        notes.accept(Text.of("tail.resumedFromTarget", target, position.inWords()));
        return atLatest(state.withQuery(null).advancedTo(position, unusedBatch(state, history)), history);
    }

    private TailState<P> restartedFromSnapshot(TailState<P> state, TargetHistory history, Consumer<String> notes) {
        notes.accept(Text.of("tail.mirrorRecopied"));
        return atLatest(state.restartedFromSnapshot(unusedBatch(state, history)), history);
    }

    /** A format 1 checkpoint has no target version. Empty batches write nothing, so a lower number may be no loss. */
    private TailState<P> withFirstTargetVersion(TailState<P> state, TargetHistory history, Consumer<String> notes) {
        long last = lastBatchWritten(state, history).orElse(-1L);
        if (last < state.nextBatch() - 1) {
            notes.accept(Text.of("tail.targetLacksBatches", target, last + 1, state.nextBatch() - 1));
        }
        return atLatest(state, history);
    }

    private void requireConsent(TailState<P> state, Commit edit, boolean given) {
        if (!given) {
            ErrorCode code = isTableMirror(state) ? ErrorCode.TARGET_MIRROR_EDITED : ErrorCode.TARGET_EDITED;
            throw code.exception(target, edit.version(), edit.operation())
                    .withRemedy(new TidemarkException.AcceptEdits(edit.version()));
        }
    }

    private TailState<P> acceptEdit(TailState<P> state, Commit edit, Consumer<String> notes) {
        notes.accept(Text.of("tail.editsAccepted", target, edit.version()));
        TailState<P> agreed = state.withTargetState(state.target().accepting(edit.version()));
        return reconciled(agreed, TargetHistory.of(log, agreed, edit.version()), notes);
    }

    private TailState<P> atLatest(TailState<P> state, TargetHistory history) {
        long latest = history.timeline().latest().version();
        long writtenAt = log.originOf(latest).writtenAt();
        return state.withTargetState(state.target().at(latest, writtenAt));
    }

    private static boolean isTableMirror(TailState<?> state) {
        return state.destination().kind() == Destination.Kind.MIRROR && state.position() instanceof DeltaOffset;
    }
}
