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

    private final TailedTable table;
    private final Checkpoint<FeedOffset> checkpoint;
    private final SparkBatchHandler batches;
    private final Detour fallback;
    private final Lookout previewer;
    private boolean filesChecked;
    private boolean afterFailure;
    private long fallbackThrough = -1;
    private long idleAt = -1;

    public TableDriver(TailContext<FeedOffset> context, TableLog log) {
        table = new TailedTable(context, log);
        checkpoint = context.checkpoint();
        batches = new SparkBatchHandler(table);
        fallback = new Detour(table);
        previewer = new Lookout(table);
    }

    /** The failure may be specific to Delta's stream, so the current backlog is read with batch queries. */
    @Override
    public void recoverFromFault() {
        filesChecked = false;
        afterFailure = true;
    }

    @Override
    public void allowGapsUpTo(long version) {
        fallback.allowGapsUpTo(version);
    }

    @Override
    public BooleanSupplier horizon(Cancellation cancellation) {
        long latest = table.now().latest().version();
        return () -> checkpoint.state().position().version() > latest;
    }

    @Override
    public boolean isIdle() {
        return checkpoint.state().position().version() > table.lately().latest().version();
    }

    @Override
    public Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return batches.fixedEnd(timeline);
    }

    @Override
    public void advance(Orders directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress) {
        Timeline timeline = filesChecked ? table.lately() : table.verified();
        if (!filesChecked && !batches.queryMatchesPosition(timeline)) {
            checkpoint.endQuery();
        }
        filesChecked = true;
        long latest = timeline.latest().version();
        if (afterFailure) {
            checkpoint.endQuery();
            fallbackThrough = Math.max(fallbackThrough, latest);
            afterFailure = false;
        }
        batches.deliverWritten(cancellation);
        TailState<FeedOffset> state = withCurrentSnapshot(timeline);
        if (caughtUp.getAsBoolean()) {
            return;
        }
        if (directive.mode() == Orders.Mode.RUN && idleAt >= 0) {
            progress.run();
            idle(latest, directive, cancellation);
        } else if (state.position().version() > latest
                && (!timeline.table().feedOn()
                        || directive.mode() == Orders.Mode.STEP
                        || !canStream(timeline, state))) {
            progress.run();
            cancellation.pause(IDLE_POLL);
        } else if (canStream(timeline, state)) {
            try {
                idleAt = new QueryRun(table, previewer, directive, caughtUp)
                        .run(timeline, cancellation, progress)
                        .orElse(-1);
            } catch (QueryRun.QueryFailedException e) {
                LoggerFactory.getLogger(TableDriver.class).info("The stream failed, so batch queries take over", e);
                recoverFromFault();
                // Read at least one commit that way, so that a stream that can't start is not retried in a loop.
                fallbackThrough = checkpoint.state().position().version();
            }
        } else {
            long delivered = table.context().committer().delivered();
            fallback.step(timeline, directive.settings(), cancellation);
            progress.run();
            boolean more = directive.mode() == Orders.Mode.RUN
                    || (directive.mode() == Orders.Mode.CATCH_UP && !caughtUp.getAsBoolean());
            if (more && table.context().committer().delivered() > delivered) {
                awaitTrigger(directive, cancellation);
            }
        }
    }

    /** Polls the log after an idle query was stopped, until there is a new commit. */
    private void idle(long latest, Orders directive, Cancellation cancellation) {
        previewer.watch(latest == idleAt ? IDLE_POLL : Duration.ZERO, directive, cancellation);
        if (latest != idleAt) {
            awaitTrigger(directive, cancellation);
            idleAt = -1;
        }
    }

    /** Like Spark, waits for the next multiple of the interval. */
    private static void awaitTrigger(Orders directive, Cancellation cancellation) {
        long interval = directive.settings().triggerMillis();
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
                && at.version() > fallbackThrough
                && timeline.table().feedOn()
                && Forecast.isPlainFrom(timeline, at.nextCommit());
    }
}
