package app.tidemark.stream;

import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Timeline;
import app.tidemark.stream.batch.Forecast;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/** Runs the tail of a Delta table, with a streaming query where possible and otherwise with {@link Detour}. */
public final class TableDriver implements Driver {
    private static final Duration IDLE_POLL = Duration.ofMillis(200);

    private final TailedTable source;
    private final Checkpoint<FeedOffset> checkpoint;
    private final SparkBatchHandler batches;
    private final Detour detour;
    private final Lookout lookout;
    private boolean filesChecked;
    private boolean afterFault;
    private long detourThrough = -1;
    private long dozingAt = -1;

    public TableDriver(TailContext<FeedOffset> context, TableLog log) {
        source = new TailedTable(context, log);
        checkpoint = context.checkpoint();
        batches = new SparkBatchHandler(source);
        detour = new Detour(source);
        lookout = new Lookout(source);
    }

    /** The failure may be specific to Delta's stream, so the current backlog is read with batch queries. */
    @Override
    public void recoverFromFault() {
        filesChecked = false;
        afterFault = true;
    }

    @Override
    public void allowGapsUpTo(long version) {
        detour.allowGapsUpTo(version);
    }

    @Override
    public BooleanSupplier horizon(Cancellation cancellation) {
        long latest = source.now().latest().version();
        return () -> checkpoint.state().position().version() > latest;
    }

    @Override
    public boolean isIdle() {
        return checkpoint.state().position().version()
                > source.lately().latest().version();
    }

    @Override
    public Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return batches.fixedEnd(timeline);
    }

    @Override
    public void advance(Orders orders, BooleanSupplier arrived, Cancellation cancellation, Runnable progress) {
        Timeline timeline = filesChecked ? source.lately() : source.verified();
        if (!filesChecked && !batches.queryMatchesPosition(timeline)) {
            checkpoint.endQuery();
        }
        filesChecked = true;
        long latest = timeline.latest().version();
        if (afterFault) {
            checkpoint.endQuery();
            detourThrough = Math.max(detourThrough, latest);
            afterFault = false;
        }
        batches.deliverWritten(cancellation);
        TailState<FeedOffset> state = withCurrentSnapshot(timeline);
        if (arrived.getAsBoolean()) {
            return;
        }
        if (orders.mode() == Orders.Mode.RUN && dozingAt >= 0) {
            progress.run();
            doze(latest, orders, cancellation);
        } else if (state.position().version() > latest
                && (!timeline.table().feedOn() || orders.mode() == Orders.Mode.STEP || !canStream(timeline, state))) {
            progress.run();
            cancellation.pause(IDLE_POLL);
        } else if (canStream(timeline, state)) {
            try {
                dozingAt = new QueryRun(source, lookout, orders, arrived)
                        .run(timeline, cancellation, progress)
                        .orElse(-1);
            } catch (QueryRun.QueryFailedException e) {
                LoggerFactory.getLogger(TableDriver.class).info("The stream failed, so batch queries take over", e);
                recoverFromFault();
                // Read at least one commit that way, so that a stream that can't start is not retried in a loop.
                detourThrough = checkpoint.state().position().version();
            }
        } else {
            long delivered = source.context().courier().delivered();
            detour.step(timeline, orders.settings(), cancellation);
            progress.run();
            boolean more = orders.mode() == Orders.Mode.RUN
                    || (orders.mode() == Orders.Mode.CATCH_UP && !arrived.getAsBoolean());
            if (more && source.context().courier().delivered() > delivered) {
                awaitTrigger(orders, cancellation);
            }
        }
    }

    /** Polls the log after an idle query was stopped, until there is a new commit. */
    private void doze(long latest, Orders orders, Cancellation cancellation) {
        lookout.watch(latest == dozingAt ? IDLE_POLL : Duration.ZERO, orders, cancellation);
        if (latest != dozingAt) {
            awaitTrigger(orders, cancellation);
            dozingAt = -1;
        }
    }

    /** Like Spark, waits for the next multiple of the interval. */
    private static void awaitTrigger(Orders orders, Cancellation cancellation) {
        long interval = orders.settings().triggerMillis();
        cancellation.pause(Duration.ofMillis(interval - System.currentTimeMillis() % interval));
    }

    /** Moves a snapshot start to the latest version, as long as none of the snapshot has been read. */
    private TailState<FeedOffset> withCurrentSnapshot(Timeline timeline) {
        TailState<FeedOffset> state = checkpoint.state();
        FeedOffset newest = FeedOffset.snapshotOf(timeline.latest().version());
        boolean behind = state.query() == null
                || !Forecast.isPlainFrom(timeline, state.position().nextCommit());
        if (state.position().startsSnapshot()
                && state.pending() == null
                && behind
                && !state.position().equals(newest)) {
            checkpoint.update(now -> now.withQuery(null).advancedTo(newest, now.nextBatch()));
        }
        return checkpoint.state();
    }

    private boolean canStream(Timeline timeline, TailState<FeedOffset> state) {
        FeedOffset at = state.position();
        // A new query can start only at the beginning of a version.
        boolean canStart = state.query() != null || (at.index() == 0 && state.pending() == null);
        return canStart
                && at.version() > detourThrough
                && timeline.table().feedOn()
                && Forecast.isPlainFrom(timeline, at.nextCommit());
    }
}
