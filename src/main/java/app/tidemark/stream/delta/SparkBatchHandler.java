package app.tidemark.stream.delta;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.BatchCommitter.BatchDescriptor;
import app.tidemark.stream.BatchCommitter.ReadMode;
import app.tidemark.stream.batch.BatchPlanner;
import app.tidemark.stream.batch.OffsetRangeReader;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns the batches in Spark's checkpoint of a Delta stream into the tail's own batches, and delivers them. */
record SparkBatchHandler(TailedTable table, TailCheckpoint<DeltaOffset> checkpoint, SparkCheckpoint spark) {
    SparkBatchHandler(TailedTable table) {
        this(table, table.context().checkpoint(), table.context().checkpoint().spark());
    }

    boolean writesJsonLines() {
        return checkpoint.state().destination().kind() == Destination.Kind.JSON_LINES;
    }

    /**
     * Called on Spark's thread for each batch, and again with the same id for an interrupted one. Spark only chooses
     * the batch's files. Their rows are read by {@link OffsetRangeReader}.
     */
    void deliverPlanned(
            long sparkId,
            TailState.Query<DeltaOffset> query,
            Instant created,
            Cancellation stopSignal,
            Consumer<Throwable> onDeliveryFailure) {
        TailState<DeltaOffset> state = checkpoint.state();
        long id = query.firstBatch() + sparkId;
        if (id < state.nextBatch()) {
            return;
        }
        Timeline timeline = table.refresh();
        DeltaOffset from = start(sparkId, query);
        DeltaOffset to = end(sparkId, timeline);
        // Within a batch, Delta reports a version with the feed off as inserts and deletes instead of failing.
        if (!BatchPlanner.isStreamableFrom(timeline, state.position().nextCommit())) {
            stopSignal.cancel();
        }
        stopSignal.check();
        boolean follows = id == state.nextBatch()
                && (sparkId == 0 || end(sparkId - 1, timeline).equals(from));
        if (!follows || (state.pending() != null && !state.pending().to().equals(to))) {
            throw new IllegalStateException("Spark's batch " + sparkId + " does not continue " + state);
        }
        if (to.equals(from)) {
            checkpoint.update(now -> now.advancedTo(to, id + 1));
            return;
        }
        // A batch that runs again was planned by an earlier query.
        Instant startedAt = Collections.max(List.of(created, spark.plannedAt(sparkId)));
        try {
            table.deliver(new BatchDescriptor<>(id, from, to, ReadMode.FOREACH_BATCH, startedAt), timeline, stopSignal);
        } catch (Exception | Error e) {
            onDeliveryFailure.accept(e);
            throw e;
        }
    }

    /** A ForeachWriter reports nothing to the driver, so the batches that Spark committed are reread for display. */
    void deliverWritten(Cancellation cancellation) {
        TailState.Query<DeltaOffset> query = checkpoint.state().query();
        while (query != null && writesJsonLines()) {
            long id = checkpoint.state().nextBatch();
            long sparkId = id - query.firstBatch();
            if (!spark.isCommitted(sparkId)) {
                if (spark.lastCommitted().orElse(-1) > sparkId && !spark.isCommitted(sparkId)) {
                    // Spark has purged that batch's files. It is written again, by a new query.
                    checkpoint.invalidateQuery();
                }
                return;
            }
            Timeline timeline = table.refresh();
            DeltaOffset from = start(sparkId, query);
            DeltaOffset to = end(sparkId, timeline);
            if (!timeline.versions().contains(to.lastVersionRead())
                    || (from.nextCommit() <= to.lastVersionRead()
                            && !timeline.gaps(new VersionRange(from.nextCommit(), to.lastVersionRead()), false)
                                    .isEmpty())) {
                // The batch's files have since been deleted. The next step reports the gap.
                checkpoint.invalidateQuery();
                return;
            }
            Instant startedAt = Instant.now().minus(spark.timeTaken(sparkId));
            table.deliver(
                    new BatchDescriptor<>(id, from, to, ReadMode.FOREACH_WRITER, startedAt), timeline, cancellation);
        }
    }

    /** After a restore from a backup, Spark's files and the tail's own state may be from different times. */
    boolean queryMatchesPosition(Timeline timeline) {
        TailState<DeltaOffset> state = checkpoint.state();
        if (state.query() == null) {
            return true;
        }
        long next = state.nextSparkBatch();
        try {
            return spark.lastPlanned().orElse(-1) <= next + (writesJsonLines() ? 1 : 0)
                    && (writesJsonLines() || !spark.isCommitted(next))
                    && (next == 0 || end(next - 1, timeline).equals(state.position()));
        } catch (TidemarkException damaged) {
            return false;
        }
    }

    Optional<DeltaOffset> plannedEnd(Timeline timeline) {
        TailState<DeltaOffset> state = checkpoint.state();
        if (state.pending() != null) {
            return Optional.of(state.pending().to());
        }
        long next = state.nextSparkBatch();
        return spark.isPlanned(next) ? Optional.of(end(next, timeline)) : Optional.empty();
    }

    private DeltaOffset start(long sparkId, TailState.Query<DeltaOffset> query) {
        return sparkId == 0 && query.start().snapshot()
                ? spark.snapshotStart()
                : checkpoint.state().position();
    }

    private DeltaOffset end(long sparkId, Timeline timeline) {
        return spark.end(sparkId).normalize(timeline);
    }
}
