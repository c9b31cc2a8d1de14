package app.tidemark.stream;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.Timeline;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.sink.MirrorComparison;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Offset;
import app.tidemark.tail.TailSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A running tail. Every command returns immediately: it changes the directive and cancels the current work, and the
 * tail's own thread then continues from the checkpoint.
 */
public final class Tail implements AutoCloseable {

    private static final int RETRIES = 5;
    /** About ten minutes of retries. */
    private static final int OUTAGE_RETRIES = 150;

    private static final Duration CLOSE_WAIT = Duration.ofSeconds(3);

    private final TailContext<?> context;
    private final TailCheckpoint<?> checkpoint;
    private final BatchCommitter<?> committer;
    private final TailRunner runner;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private TailDirective directive;
    private Cancellation currentWork = new Cancellation();
    private @Nullable TailStatus reported;
    private int failures;
    private boolean reconciled;
    private @Nullable BooleanSupplier catchUpEnd;

    public Tail(TailContext<?> context, TailRunner runner) {
        this.context = context;
        this.checkpoint = context.checkpoint();
        this.committer = context.committer();
        this.runner = runner;
        this.directive =
                new TailDirective(TailDirective.Mode.PAUSE, checkpoint.state().settings());
    }

    public void startThread(Runnable onRelease) {
        Threads.daemon("tail").newThread(() -> loop(onRelease)).start();
    }

    public void run() {
        setMode(TailDirective.Mode.RUN);
    }

    public void pause() {
        setMode(TailDirective.Mode.PAUSE);
    }

    /** Delivers one batch, waiting for one if need be, and pauses. */
    public void step() {
        setMode(TailDirective.Mode.STEP);
    }

    /** Reads all that there is now, and stops. */
    public void catchUp() {
        setMode(TailDirective.Mode.CATCH_UP);
    }

    public void stop() {
        setMode(TailDirective.Mode.STOP);
    }

    /** Lets a tail with a target skip gaps, up to the limit in a {@link TidemarkException.SkipGap}. */
    public void allowGapsUpTo(long limit) {
        context.gapsAllowedUpTo().set(limit);
    }

    /** Lets a tail continue despite edits to its target, up to the version in a {@link TidemarkException.AcceptEdits}. */
    public void acceptEditsUpTo(long version) {
        committer.sink().reconciler().ifPresent(target -> target.acceptEditsUpTo(version));
    }

    /** Applies the remedy that was offered when the tail halted. */
    public void applyRemedy(TidemarkException.ResumeTail remedy) {
        if (remedy instanceof TidemarkException.SkipGap gap) {
            allowGapsUpTo(gap.upTo());
        } else if (remedy instanceof TidemarkException.AcceptEdits edits) {
            acceptEditsUpTo(edits.upTo());
        }
    }

    public synchronized void configure(TailSettings settings) {
        if (!settings.equals(directive.settings())) {
            directive = new TailDirective(directive.mode(), settings);
            currentWork.cancel();
        }
    }

    private synchronized void setMode(TailDirective.Mode mode) {
        TailDirective wanted = new TailDirective(mode, directive.settings());
        if (directive.mode() != TailDirective.Mode.STOP && !wanted.equals(directive)) {
            directive = wanted;
            currentWork.cancel();
        }
    }

    public TailState<?> state() {
        return checkpoint.state();
    }

    /** The end of the next batch, if it is already planned and new settings can't change it. */
    public Optional<DeltaOffset> plannedEnd(Timeline timeline) {
        return runner.plannedEnd(timeline);
    }

    /** Compares a mirror with the last source version that it holds in full. Delivery waits meanwhile. */
    public MirrorComparison verify(Cancellation cancellation) {
        return committer.exclusively(() -> MirrorComparison.of(context.engine(), checkpoint.state(), cancellation));
    }

    /** Completes once the tail has stopped and released its checkpoint. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    private void loop(Runnable onRelease) {
        TidemarkException failure = null;
        try (checkpoint;
                runner) {
            while (runOnce()) {
                // Each iteration ends when the directive changes, the work is done, or it fails.
            }
        } catch (Exception | Error e) {
            failure = ExceptionTranslator.translate(e);
        } finally {
            onRelease.run();
            try {
                report(TailStatus.Phase.STOPPED, failure);
            } finally {
                ended.complete(null);
            }
        }
    }

    private boolean runOnce() {
        TailDirective current;
        Cancellation cancellation = new Cancellation();
        synchronized (this) {
            current = directive;
            currentWork = cancellation;
        }
        catchUpEnd = current.mode() == TailDirective.Mode.CATCH_UP ? catchUpEnd : null;
        try {
            if (!current.settings().equals(checkpoint.state().settings())) {
                checkpoint.update(state -> state.withSettings(current.settings()));
            }
            if (current.mode() == TailDirective.Mode.PAUSE) {
                reconciled = false;
                if (reported == null || reported.phase() != TailStatus.Phase.HALTED) {
                    report(TailStatus.Phase.PAUSED, null);
                }
                cancellation.pause(TailSettings.MAX_TRIGGER);
            } else if (current.mode() != TailDirective.Mode.STOP) {
                apply(current, cancellation);
            }
        } catch (CancellationException e) {
            // The directive has changed.
        } catch (Exception | Error e) {
            reconciled = false;
            recover(ExceptionTranslator.translate(e), current, cancellation);
        }
        return current.mode() != TailDirective.Mode.STOP;
    }

    private void apply(TailDirective current, Cancellation cancellation) {
        checkpoint.save();
        if (!reconciled) {
            committer.reconcile();
            reconciled = true;
        }
        long delivered = committer.deliveredCount().get();
        Offset from = checkpoint.state().position();
        if (failures == 0) {
            report(context.engine().isReady() ? TailStatus.Phase.RUNNING : TailStatus.Phase.STARTING, null);
        }
        BooleanSupplier caughtUp = caughtUpTest(current, cancellation);
        try {
            runner.advance(current, caughtUp, cancellation, () -> {
                failures = checkpoint.state().position().equals(from) && !runner.isIdle() ? failures : 0;
                if (failures == 0) {
                    report(TailStatus.Phase.RUNNING, null);
                }
            });
        } finally {
            if (current.mode() == TailDirective.Mode.STEP
                    && committer.deliveredCount().get() > delivered) {
                finishMode(current, TailDirective.Mode.PAUSE);
            }
        }
        if (caughtUp.getAsBoolean()) {
            checkpoint.save();
            finishMode(current, TailDirective.Mode.STOP);
        }
    }

    /** The end of a catch-up is determined once, and is kept when the settings change. */
    private BooleanSupplier caughtUpTest(TailDirective current, Cancellation cancellation) {
        if (current.mode() != TailDirective.Mode.CATCH_UP) {
            return () -> false;
        }
        if (catchUpEnd == null) {
            catchUpEnd = runner.caughtUpTest(cancellation);
        }
        return catchUpEnd;
    }

    /** Switches mode after a directive is completed, unless the user has chosen another mode meanwhile. */
    private synchronized void finishMode(TailDirective done, TailDirective.Mode next) {
        if (directive.mode() == done.mode()) {
            directive = new TailDirective(next, directive.settings());
        }
    }

    private void recover(TidemarkException problem, TailDirective current, Cancellation cancellation) {
        boolean isTransient = problem.isTransient();
        if (isTransient) {
            runner.recoverFromFailure();
        }
        if (!isTransient || failures >= (problem.isOutage() ? OUTAGE_RETRIES : RETRIES)) {
            failures = 0;
            finishMode(current, TailDirective.Mode.PAUSE);
            report(TailStatus.Phase.HALTED, problem);
        } else if (failures++ > 0) {
            // The first retry is silent and immediate, since falling back to batch queries often solves it.
            report(TailStatus.Phase.RETRYING, problem);
            try {
                cancellation.pause(Duration.ofMillis(250L << Math.min(failures - 1, 4)));
            } catch (CancellationException e) {
                // The directive has changed.
            }
        }
    }

    private void report(TailStatus.Phase phase, @Nullable TidemarkException problem) {
        TailStatus status = new TailStatus(
                phase, checkpoint.state().position(), checkpoint.state().nextBatch(), Optional.ofNullable(problem));
        if (!status.equals(reported)) {
            reported = status;
            context.listener().status(status);
        }
    }

    /** Stops the tail, and waits a few seconds for it. An interrupted batch runs again when the tail is resumed. */
    @Override
    public void close() {
        stop();
        ended.copy()
                .completeOnTimeout(null, CLOSE_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
