package app.tidemark.stream;

import app.tidemark.engine.Failures;
import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Offset;
import app.tidemark.model.Problem;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Threads;
import app.tidemark.model.Timeline;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.sink.MirrorCheck;
import java.nio.file.Path;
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
    private final Checkpoint<?> checkpoint;
    private final Courier<?> courier;
    private final Driver driver;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private Orders orders;
    private Cancellation work = new Cancellation();
    private @Nullable TailStatus reported;
    private int faults;
    private boolean reconciled;
    private @Nullable BooleanSupplier horizon;

    public Tail(TailContext<?> context, Driver driver) {
        this.context = context;
        this.checkpoint = context.checkpoint();
        this.courier = context.courier();
        this.driver = driver;
        this.orders = new Orders(Orders.Mode.PAUSE, checkpoint.state().settings());
    }

    public void begin(Runnable released) {
        Threads.daemon("tail").newThread(() -> loop(released)).start();
    }

    public void run() {
        order(Orders.Mode.RUN);
    }

    public void pause() {
        order(Orders.Mode.PAUSE);
    }

    /** Delivers one batch, waiting for one if need be, and pauses. */
    public void step() {
        order(Orders.Mode.STEP);
    }

    /** Reads all that there is now, and stops. */
    public void catchUp() {
        order(Orders.Mode.CATCH_UP);
    }

    public void stop() {
        order(Orders.Mode.STOP);
    }

    /** Lets a tail with a target skip gaps, up to the limit in a {@link Problem.SkipGap}. */
    public void allowGapsUpTo(long mark) {
        driver.allowGapsUpTo(mark);
    }

    /** Lets a tail continue despite edits to its target, up to the version in a {@link Problem.AcceptEdits}. */
    public void acceptEditsUpTo(long version) {
        courier.acceptEditsUpTo(version);
    }

    /** Applies the remedy that was offered when the tail halted. */
    public void allow(Problem.GoOn consent) {
        if (consent instanceof Problem.SkipGap gap) {
            allowGapsUpTo(gap.upTo());
        } else if (consent instanceof Problem.AcceptEdits edits) {
            acceptEditsUpTo(edits.upTo());
        }
    }

    public synchronized void configure(TailSettings settings) {
        if (!settings.equals(orders.settings())) {
            orders = new Orders(orders.mode(), settings);
            work.cancel();
        }
    }

    private synchronized void order(Orders.Mode mode) {
        Orders wanted = new Orders(mode, orders.settings());
        if (orders.mode() != Orders.Mode.STOP && !wanted.equals(orders)) {
            orders = wanted;
            work.cancel();
        }
    }

    public TailState<?> state() {
        return checkpoint.state();
    }

    public Path checkpointFolder() {
        return checkpoint.folder();
    }

    /** The end of the next batch, if it is already planned and new settings can't change it. */
    public Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return driver.fixedEnd(timeline);
    }

    /** Compares a mirror with the last source version that it holds in full. Delivery waits meanwhile. */
    public MirrorCheck verify(Cancellation cancellation) {
        return courier.exclusively(() -> MirrorCheck.of(context.engine(), checkpoint.state(), cancellation));
    }

    /** Completes once the tail has stopped and released its checkpoint. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    private void loop(Runnable released) {
        Problem failure = null;
        try (checkpoint;
                driver) {
            while (turn()) {
                // Each iteration ends when the directive changes, the work is done, or it fails.
            }
        } catch (Exception | Error e) {
            failure = Failures.explain(e);
        } finally {
            released.run();
            try {
                report(TailStatus.Phase.STOPPED, failure);
            } finally {
                ended.complete(null);
            }
        }
    }

    private boolean turn() {
        Orders now;
        Cancellation cancellation = new Cancellation();
        synchronized (this) {
            now = orders;
            work = cancellation;
        }
        horizon = now.mode() == Orders.Mode.CATCH_UP ? horizon : null;
        try {
            if (!now.settings().equals(checkpoint.state().settings())) {
                checkpoint.update(state -> state.withSettings(now.settings()));
            }
            if (now.mode() == Orders.Mode.PAUSE) {
                reconciled = false;
                if (reported == null || reported.phase() != TailStatus.Phase.HALTED) {
                    report(TailStatus.Phase.PAUSED, null);
                }
                cancellation.pause(TailSettings.MAX_TRIGGER);
            } else if (now.mode() != Orders.Mode.STOP) {
                obey(now, cancellation);
            }
        } catch (CancellationException e) {
            // The directive has changed.
        } catch (Exception | Error e) {
            reconciled = false;
            recover(Failures.explain(e), now, cancellation);
        }
        return now.mode() != Orders.Mode.STOP;
    }

    private void obey(Orders now, Cancellation cancellation) {
        checkpoint.save();
        if (!reconciled) {
            courier.reconcile();
            reconciled = true;
        }
        long delivered = courier.delivered();
        Offset from = checkpoint.state().position();
        if (faults == 0) {
            report(context.engine().isReady() ? TailStatus.Phase.RUNNING : TailStatus.Phase.STARTING, null);
        }
        BooleanSupplier arrived = arrival(now, cancellation);
        try {
            driver.advance(now, arrived, cancellation, () -> {
                faults = checkpoint.state().position().equals(from) && !driver.isIdle() ? faults : 0;
                if (faults == 0) {
                    report(TailStatus.Phase.RUNNING, null);
                }
            });
        } finally {
            if (now.mode() == Orders.Mode.STEP && courier.delivered() > delivered) {
                follow(now, Orders.Mode.PAUSE);
            }
        }
        if (arrived.getAsBoolean()) {
            checkpoint.save();
            follow(now, Orders.Mode.STOP);
        }
    }

    /** The end of a catch-up is determined once, and is kept when the settings change. */
    private BooleanSupplier arrival(Orders now, Cancellation cancellation) {
        if (now.mode() != Orders.Mode.CATCH_UP) {
            return () -> false;
        }
        if (horizon == null) {
            horizon = driver.horizon(cancellation);
        }
        return horizon;
    }

    /** Switches mode after a directive is completed, unless the user has chosen another mode meanwhile. */
    private synchronized void follow(Orders done, Orders.Mode next) {
        if (orders.mode() == done.mode()) {
            orders = new Orders(next, orders.settings());
        }
    }

    private void recover(Problem problem, Orders now, Cancellation cancellation) {
        boolean mayPass = problem.isTransient();
        if (mayPass) {
            driver.recoverFromFault();
        }
        if (!mayPass || faults >= (problem.isOutage() ? OUTAGE_RETRIES : RETRIES)) {
            faults = 0;
            follow(now, Orders.Mode.PAUSE);
            report(TailStatus.Phase.HALTED, problem);
        } else if (faults++ > 0) {
            // The first retry is silent and immediate, since falling back to batch queries often solves it.
            report(TailStatus.Phase.RETRYING, problem);
            try {
                cancellation.pause(Duration.ofMillis(250L << Math.min(faults - 1, 4)));
            } catch (CancellationException e) {
                // The directive has changed.
            }
        }
    }

    private void report(TailStatus.Phase phase, @Nullable Problem problem) {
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
