package app.tidemark.stream;

import app.tidemark.changes.store.Spooler;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Problem;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.hadoop.HadoopFiles;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.Forecast;
import app.tidemark.stream.batch.OffsetReader;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.sink.JsonLinesWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.jspecify.annotations.Nullable;

/** One life of the Spark query. Its trigger and limits are fixed, so moving a slider ends it and starts another. */
final class QueryRun {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration COMMIT_WAIT = Duration.ofSeconds(1);
    /** Spark runs one batch at once, and the next only when this has passed. */
    private static final Duration ONE_BATCH_ONLY = Duration.ofDays(36_500);

    /** An idle query lists the log at each trigger, which costs requests or, at a fast trigger, processor time. */
    private static final Duration DOZE_AFTER = Duration.ofSeconds(5);

    private static final int WRITER_AUTO_ROWS = 10_000;

    private final Engine engine;
    private final TailedTable source;
    private final Checkpoint<FeedOffset> checkpoint;
    private final Courier<FeedOffset> courier;
    private final Lookout lookout;
    private final Orders orders;
    private final BooleanSupplier arrived;
    private final Instant created = Instant.now();
    private final Cancellation over = new Cancellation();

    private volatile @Nullable Throwable deliveryFailure;
    private @Nullable FeedOffset lastPosition;
    private Instant lastWork = created;
    private OptionalLong idleAt = OptionalLong.empty();

    QueryRun(
            Engine engine,
            TailedTable source,
            Courier<FeedOffset> courier,
            Lookout lookout,
            Orders orders,
            BooleanSupplier arrived) {
        this.arrived = arrived;
        this.lookout = lookout;
        this.engine = engine;
        this.source = source;
        this.checkpoint = source.checkpoint();
        this.courier = courier;
        this.orders = orders;
    }

    /** Runs until it is cancelled, has done as ordered, or must leave the next versions to the {@link Detour}. If it ends
     * for want of work, it returns the table's version.
     */
    OptionalLong run(Timeline timeline, Cancellation cancellation, Runnable progress) {
        SparkSession spark = engine.session(cancellation);
        cancellation.during(over::cancel, () -> {
            StreamingQuery query;
            try {
                query = start(spark, timeline);
            } catch (Exception e) {
                throw e instanceof Problem problem ? problem : new QueryFailedException(e);
            }
            try {
                while (!over.isCancelled() && query.isActive() && engine.isCurrent(spark) && hasMoreToDo(query)) {
                    progress.run();
                    lookout.watch(POLL, orders, over);
                }
                if (!over.isCancelled() && query.exception().isDefined()) {
                    throw explained(query.exception().get());
                }
            } catch (CancellationException e) {
                cancellation.check();
            } finally {
                stop(query);
            }
            return query;
        });
        return idleAt;
    }

    /** Delta's stream refuses much that batch queries can read. A failure of the delivery, or of the JVM, would only come again. */
    private RuntimeException explained(Throwable failure) {
        Throwable own = deliveryFailure;
        if (own != null || ExceptionUtils.indexOfType(failure, Error.class) >= 0) {
            return new IllegalStateException("The stream failed", own == null ? failure : own);
        }
        return new QueryFailedException(failure);
    }

    private StreamingQuery start(SparkSession spark, Timeline timeline) {
        engine.expect(spark, timeline.location(), timeline.table().id());
        TailState.Query<FeedOffset> pinned = checkpoint.query();
        TailSettings settings = orders.settings();
        DataStreamReader reader = spark.readStream()
                .format("delta")
                .option("readChangeFeed", true)
                .option("maxFilesPerTrigger", settings.maxFiles());
        if (settings.maxBytes() != TailSettings.ANY_BYTES) {
            reader.option("maxBytesPerTrigger", settings.maxBytes());
        }
        if (!pinned.start().snapshot()) {
            reader.option("startingVersion", pinned.start().version());
        }
        Dataset<Row> rows = reader.load(HadoopFiles.nameOf(timeline.location().path()));
        DataStreamWriter<Row> writer;
        // That writer needs this machine's disk and the table's log in each task. It gets its rows from Delta, which
        // can shift a
        // timestamp partition.
        if (usesWriter(checkpoint)
                && spark.sparkContext().isLocal()
                && !timeline.location().isRemote()
                && timeline.table().timestampPartitions().isEmpty()) {
            Dataset<Row> ordered = Spooler.inOrder(rows, timeline.table().schema());
            int rowsPerFlush =
                    settings.subBatchRows() == TailSettings.AUTO ? WRITER_AUTO_ROWS : settings.subBatchRows();
            writer = ordered.writeStream()
                    .foreach(new JsonLinesWriter(checkpoint, timeline, ordered.schema(), rowsPerFlush));
        } else {
            writer = rows.writeStream()
                    .foreachBatch((VoidFunction2<Dataset<Row>, Long>) (batch, id) -> take(id, pinned));
        }
        Duration trigger = orders.mode() == Orders.Mode.STEP ? ONE_BATCH_ONLY : settings.trigger();
        try {
            return writer.option("checkpointLocation", HadoopFiles.nameOf(checkpoint.folder()))
                    .trigger(Trigger.ProcessingTime(trigger.toMillis()))
                    .start();
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean usesWriter(Checkpoint<FeedOffset> checkpoint) {
        return checkpoint.state().destination().kind() == Destination.Kind.JSON_LINES;
    }

    private boolean hasMoreToDo(StreamingQuery query) {
        boolean waiting =
                !query.status().isTriggerActive() && query.status().message().startsWith("Waiting");
        showWritten(engine, source, courier, over);
        FeedOffset position = checkpoint.state().position();

        Timeline timeline = source.lately();
        return !arrived.getAsBoolean()
                && checkpoint.state().query() != null
                && !(orders.mode() == Orders.Mode.STEP && waiting)
                && Forecast.isPlainFrom(timeline, position.nextCommit())
                && !mayDoze(timeline, position);
    }

    private boolean mayDoze(Timeline timeline, FeedOffset position) {
        boolean caughtUp = !position.snapshot()
                && timeline.commits(new VersionRange(position.version(), Long.MAX_VALUE - 1)).stream()
                        .allMatch(commit -> commit.footprint().files() == 0);
        if (!caughtUp || !position.equals(lastPosition)) {
            lastPosition = position;
            lastWork = Instant.now();
        }
        boolean costly = timeline.location().isRemote()
                || orders.settings().triggerMillis() < TailSettings.DEFAULT.triggerMillis();
        if (costly
                && orders.mode() == Orders.Mode.RUN
                && lastWork.plus(DOZE_AFTER).isBefore(Instant.now())) {
            idleAt = OptionalLong.of(timeline.latest().version());
        }
        return idleAt.isPresent();
    }

    /** Spark's thread calls this for each batch, and again under the same id for one that a stop cut short. Spark has chosen the batch's
     * files, and their rows are read as everywhere else.
     */
    private void take(long sparkId, TailState.Query<FeedOffset> query) {
        TailState<FeedOffset> state = checkpoint.state();
        long id = query.firstBatch() + sparkId;
        if (id < state.nextBatch()) {
            return;
        }
        Timeline timeline = source.now();
        FeedOffset from = start(checkpoint, sparkId, query);
        FeedOffset to = checkpoint.spark().end(sparkId).tidied(timeline);
        // In mid-batch, Delta passes off a version with the feed off as inserts and deletes instead of failing.
        if (!Forecast.isPlainFrom(timeline, state.position().nextCommit())) {
            over.cancel();
        }
        over.check();
        boolean follows = id == state.nextBatch()
                && (sparkId == 0
                        || checkpoint.spark().end(sparkId - 1).tidied(timeline).equals(from));
        if (!follows || (state.pending() != null && !state.pending().to().equals(to))) {
            throw new IllegalStateException("Spark's batch " + sparkId + " does not continue " + state);
        }
        if (to.equals(from)) {
            checkpoint.update(now -> now.advancedTo(to, id + 1));
            return;
        }
        // A batch that runs again was planned by an earlier query.
        Instant began = Collections.max(List.of(created, checkpoint.spark().plannedAt(sparkId)));
        try {
            courier.deliver(
                    source.parcel(id, from, to, Courier.Route.FOREACH_BATCH, began),
                    store -> new Batch(
                            id, to, timeline, store, new OffsetReader(engine, timeline, store, over).read(from, to)),
                    over);
        } catch (Exception | Error e) {
            deliveryFailure = e;
            throw e;
        }
    }

    private static FeedOffset start(
            Checkpoint<FeedOffset> checkpoint, long sparkId, TailState.Query<FeedOffset> query) {
        return sparkId == 0 && query.start().snapshot()
                ? checkpoint.spark().snapshotStart()
                : checkpoint.state().position();
    }

    /** A ForeachWriter tells the driver nothing, so the batches that Spark has committed are read again to be shown. */
    static void showWritten(Engine engine, TailedTable source, Courier<FeedOffset> courier, Cancellation cancellation) {
        Checkpoint<FeedOffset> checkpoint = source.checkpoint();
        TailState.Query<FeedOffset> query = checkpoint.state().query();
        while (query != null && usesWriter(checkpoint)) {
            long id = checkpoint.state().nextBatch();
            long sparkId = id - query.firstBatch();
            if (!checkpoint.spark().isCommitted(sparkId)) {
                if (checkpoint.spark().lastCommitted().orElse(-1) > sparkId
                        && !checkpoint.spark().isCommitted(sparkId)) {
                    // Spark has purged that batch's files. It is written again, by a new query.
                    checkpoint.endQuery();
                }
                return;
            }
            Timeline timeline = source.now();
            FeedOffset from = start(checkpoint, sparkId, query);
            FeedOffset to = checkpoint.spark().end(sparkId).tidied(timeline);
            if (!timeline.versions().contains(to.lastTouched())
                    || (from.nextCommit() <= to.lastTouched()
                            && !timeline.gaps(new VersionRange(from.nextCommit(), to.lastTouched()), false)
                                    .isEmpty())) {
                // Its files have gone since, and the next step names them.
                checkpoint.endQuery();
                return;
            }
            courier.deliver(
                    source.parcel(
                            id,
                            from,
                            to,
                            Courier.Route.FOREACH_WRITER,
                            Instant.now().minus(checkpoint.spark().timeTaken(sparkId))),
                    store -> new Batch(
                            id,
                            to,
                            timeline,
                            store,
                            new OffsetReader(engine, timeline, store, cancellation).read(from, to)),
                    cancellation);
        }
    }

    /** Stopping interrupts Spark's thread, so it waits for a delivery to end, and briefly for Spark to note that. */
    private void stop(StreamingQuery query) {
        over.cancel();
        TailState<FeedOffset> state = courier.exclusively(checkpoint::state);
        long last = state.query() == null
                ? -1
                : state.nextBatch() - 1 - state.query().firstBatch();
        Instant deadline = Instant.now().plus(COMMIT_WAIT);
        while (last >= 0
                && query.isActive()
                && !checkpoint.spark().isCommitted(last)
                && Instant.now().isBefore(deadline)) {
            new Cancellation().pause(POLL.dividedBy(10));
        }
        try {
            query.stop();
        } catch (TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }
}
