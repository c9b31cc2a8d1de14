package app.tidemark.stream.checkpoint;

import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.TableLocation;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Timeline;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a tail keeps beside Spark's own checkpoint files. This, and not those, says what has been delivered.
 *
 * @param appId names this checkpoint in the target's log, where Delta uses it to drop a repeated write
 * @param position everything before it has been delivered
 * @param query the stream that Spark's files in this folder belong to, if they are still good
 * @param pending a batch whose delivery began and may have got some way
 * @param targetId Delta's id of the target table, or ""
 */
public record TailState(
        String table,
        String tableId,
        String appId,
        FeedOffset position,
        long nextBatch,
        @Nullable Query query,
        @Nullable Pending pending,
        Destination destination,
        String targetId,
        TailSettings settings) {

    /**
     * @param start pinned as a number, since "latest" would mean a later version after a restart
     * @param firstBatch the tail's number for Spark's batch 0
     */
    public record Query(FeedOffset start, long firstBatch) {}

    /** A second attempt must cut the same rows into the same sub-batches, wherever the sliders are by then. */
    public record Pending(long batch, FeedOffset from, FeedOffset to, int subBatchRows) {}

    public static TailState fresh(Timeline timeline, FeedOffset start, Destination destination, TailSettings settings) {
        return new TailState(
                timeline.location().toString(),
                timeline.table().id(),
                "tidemark-" + UUID.randomUUID(),
                start,
                0,
                null,
                null,
                destination,
                "",
                settings);
    }

    public TailState withQuery(@Nullable Query value) {
        return new TailState(
                table, tableId, appId, position, nextBatch, value, pending, destination, targetId, settings);
    }

    public TailState withPending(Pending value) {
        return new TailState(table, tableId, appId, position, nextBatch, query, value, destination, targetId, settings);
    }

    public TailState advancedTo(FeedOffset offset, long batch) {
        return new TailState(table, tableId, appId, offset, batch, query, null, destination, targetId, settings);
    }

    public TailState withTarget(Destination value, String id) {
        return new TailState(table, tableId, appId, position, nextBatch, query, pending, value, id, settings);
    }

    /** The same table may have been moved to another folder. */
    public TailState movedTo(TableLocation location) {
        return new TailState(
                location.toString(),
                tableId,
                appId,
                position,
                nextBatch,
                query,
                pending,
                destination,
                targetId,
                settings);
    }

    public TailState withSettings(TailSettings value) {
        return new TailState(table, tableId, appId, position, nextBatch, query, pending, destination, targetId, value);
    }
}
