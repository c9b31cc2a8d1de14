package app.tidemark.stream.checkpoint;

import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.Offset;
import app.tidemark.tail.TailSettings;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The state that a tail stores beside Spark's checkpoint files. It alone determines what has been delivered.
 *
 * @param table the table's path, or the name of a connection to another source
 * @param appId identifies this checkpoint in the target's log, where Delta uses it to drop a repeated write
 * @param position everything before it has been delivered
 * @param query the query that Spark's files in this folder belong to, if they are still valid
 * @param pending a batch whose delivery has begun and may be partly done
 * @param targetId Delta's id of the target table, or ""
 */
public record TailState<P extends Offset>(
        String table,
        String tableId,
        String appId,
        P position,
        long nextBatch,
        @Nullable Query<P> query,
        @Nullable Pending<P> pending,
        Destination destination,
        String targetId,
        TargetState target,
        TailSettings settings) {

    /**
     * The streaming query that Spark's checkpoint files belong to.
     *
     * @param start pinned as a number, since "latest" would mean a later version after a restart
     * @param firstBatch the tail's number for Spark's batch 0
     */
    public record Query<P extends Offset>(P start, long firstBatch) {}

    /** A batch being delivered. A retry must split it into the same sub-batches, even if the settings change. */
    public record Pending<P extends Offset>(long batch, P from, P to, int subBatchRows) {}

    public static <P extends Offset> TailState<P> fresh(
            String table, String tableId, P start, Destination destination, TailSettings settings) {
        String appId = "tidemark-" + UUID.randomUUID();
        return new TailState<>(
                table, tableId, appId, start, 0, null, null, destination, "", TargetState.UNKNOWN, settings);
    }

    public TailState<P> withQuery(@Nullable Query<P> value) {
        return new TailState<>(
                table, tableId, appId, position, nextBatch, value, pending, destination, targetId, target, settings);
    }

    public TailState<P> withPending(Pending<P> value) {
        return new TailState<>(
                table, tableId, appId, position, nextBatch, query, value, destination, targetId, target, settings);
    }

    public TailState<P> advancedTo(P offset, long batch) {
        return new TailState<>(
                table, tableId, appId, offset, batch, query, null, destination, targetId, target, settings);
    }

    public TailState<P> withTarget(Destination value, String id) {
        return new TailState<>(table, tableId, appId, position, nextBatch, query, pending, value, id, target, settings);
    }

    /** The table may have moved or its connection been renamed, and the options may have changed. */
    public TailState<P> resumedWith(String source, Destination options, TailSettings limits) {
        return new TailState<>(
                source, tableId, appId, position, nextBatch, query, pending, options, targetId, target, limits);
    }

    public TailState<P> withSettings(TailSettings value) {
        return new TailState<>(
                table, tableId, appId, position, nextBatch, query, pending, destination, targetId, target, value);
    }

    public TailState<P> withTargetState(TargetState value) {
        return new TailState<>(
                table, tableId, appId, position, nextBatch, query, pending, destination, targetId, value, settings);
    }

    /** The first batch number that has never been used, even by an interrupted batch. */
    public long firstUnusedBatch() {
        return pending == null ? nextBatch : pending.batch() + 1;
    }

    /** Makes the next batch replace all rows of a Delta table's mirror with the source's current rows. */
    @SuppressWarnings("unchecked")
    public TailState<P> restartedFromSnapshot(long batch) {
        return withQuery(null)
                .advancedTo((P) DeltaOffset.snapshotOf(Math.max(0, ((DeltaOffset) position).lastVersionRead())), batch);
    }

    /** Spark's number for the next batch, or -1 if there is no query. */
    public long nextSparkBatch() {
        return query == null ? -1 : nextBatch - query.firstBatch();
    }
}
