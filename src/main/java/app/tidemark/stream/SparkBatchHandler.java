package app.tidemark.stream;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.batch.Forecast;
import app.tidemark.stream.batch.OffsetReader;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns the batches in Spark's checkpoint of a Delta stream into the tail's own batches, and delivers them. */
final class SparkBatchHandler {
    private final TailedTable table;
    private final Checkpoint<FeedOffset> checkpoint;
    private final SparkCheckpoint spark;

    SparkBatchHandler(TailedTable table) {
        this.table = table;
        this.checkpoint = table.context().checkpoint();
        this.spark = checkpoint.spark();
    }

    boolean writesJsonLines() {
        return checkpoint.state().destination().kind() == Destination.Kind.JSON_LINES;
    }

    /**
     * Called on Spark's thread for each batch, and again with the same id for an interrupted one. Spark only chooses
     * the batch's files. Their rows are read by {@link OffsetReader}.
     */
    void deliverPlanned(
            long sparkId,
            TailState.Query<FeedOffset> query,
            Instant created,
            Cancellation stopSignal,
            Consumer<Throwable> onDeliveryFailure) {
        TailState<FeedOffset> state = checkpoint.state();
        long id = query.firstBatch() + sparkId;
        if (id < state.nextBatch()) {
            return;
        }
        Timeline timeline = table.now();
        FeedOffset from = start(sparkId, query);
        FeedOffset to = end(sparkId, timeline);
        // Within a batch, Delta reports a version with the feed off as inserts and deletes instead of failing.
        if (!Forecast.isPlainFrom(timeline, state.position().nextCommit())) {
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
            table.deliver(id, from, to, Courier.Route.FOREACH_BATCH, startedAt, timeline, stopSignal);
        } catch (Exception | Error e) {
            onDeliveryFailure.accept(e);
            throw e;
        }
    }

    /** A ForeachWriter reports nothing to the driver, so the batches that Spark committed are reread for display. */
    void deliverWritten(Cancellation cancellation) {
        TailState.Query<FeedOffset> query = checkpoint.state().query();
        while (query != null && writesJsonLines()) {
            long id = checkpoint.state().nextBatch();
            long sparkId = id - query.firstBatch();
            if (!spark.isCommitted(sparkId)) {
                if (spark.lastCommitted().orElse(-1) > sparkId && !spark.isCommitted(sparkId)) {
                    // Spark has purged that batch's files. It is written again, by a new query.
                    checkpoint.endQuery();
                }
                return;
            }
            Timeline timeline = table.now();
            FeedOffset from = start(sparkId, query);
            FeedOffset to = end(sparkId, timeline);
            if (!timeline.versions().contains(to.lastTouched())
                    || (from.nextCommit() <= to.lastTouched()
                            && !timeline.gaps(new VersionRange(from.nextCommit(), to.lastTouched()), false)
                                    .isEmpty())) {
                // The batch's files have since been deleted. The next step reports the gap.
                checkpoint.endQuery();
                return;
            }
            Instant startedAt = Instant.now().minus(spark.timeTaken(sparkId));
            table.deliver(id, from, to, Courier.Route.FOREACH_WRITER, startedAt, timeline, cancellation);
        }
    }

    /** After a restore from a backup, Spark's files and the tail's own state may be from different times. */
    boolean queryMatchesPosition(Timeline timeline) {
        TailState<FeedOffset> state = checkpoint.state();
        if (state.query() == null) {
            return true;
        }
        long next = state.nextSparkBatch();
        try {
            return spark.lastPlanned().orElse(-1) <= next + (writesJsonLines() ? 1 : 0)
                    && (writesJsonLines() || !spark.isCommitted(next))
                    && (next == 0 || end(next - 1, timeline).equals(state.position()));
        } catch (Problem damaged) {
            return false;
        }
    }

    Optional<FeedOffset> fixedEnd(Timeline timeline) {
        TailState<FeedOffset> state = checkpoint.state();
        if (state.pending() != null) {
            return Optional.of(state.pending().to());
        }
        long next = state.nextSparkBatch();
        return spark.isPlanned(next) ? Optional.of(end(next, timeline)) : Optional.empty();
    }

    private FeedOffset start(long sparkId, TailState.Query<FeedOffset> query) {
        return sparkId == 0 && query.start().snapshot()
                ? spark.snapshotStart()
                : checkpoint.state().position();
    }

    private FeedOffset end(long sparkId, Timeline timeline) {
        return spark.end(sparkId).tidied(timeline);
    }
}
