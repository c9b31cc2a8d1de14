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
 * A running tail. Every command returns at once: it changes the orders and calls off the work in hand, and the tail's
 * own thread then goes on from the checkpoint.
 */
public final class Tail implements AutoCloseable {

    private static final int RETRIES = 5;
    /** About ten minutes of them. */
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

    /** Lets a sink that writes go past gaps, as far as a {@link Problem.SkipGap} says. */
    public void allowGapsUpTo(long mark) {
        driver.allowGapsUpTo(mark);
    }

    /** Lets a sink go on although others have changed its target, as far as a {@link Problem.AcceptEdits} says. */
    public void acceptEditsUpTo(long version) {
        courier.acceptEditsUpTo(version);
    }

    /** Takes the remedy that a halt offered. */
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

    /** The end of the next batch, if it is already fixed and no slider can move it. */
    public Optional<FeedOffset> fixedEnd(Timeline timeline) {
        return driver.fixedEnd(timeline);
    }

    /** Compares a mirror with the last version that it has in full. The tail waits meanwhile. */
    public MirrorCheck verify(Cancellation cancellation) {
        return courier.exclusively(() -> MirrorCheck.of(context.engine(), checkpoint.state(), cancellation));
    }

    /** Completes once the tail has stopped and let go of its checkpoint. */
    public CompletableFuture<Void> ended() {
        return ended;
    }

    private void loop(Runnable released) {
        Problem failure = null;
        try (checkpoint;
                driver) {
            while (turn()) {
                // Each turn ends when the orders change, the work is done, or it fails.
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
            // New orders.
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

    /** Where catching up ends is fixed once, and outlasts a slider's move. */
    private BooleanSupplier arrival(Orders now, Cancellation cancellation) {
        if (now.mode() != Orders.Mode.CATCH_UP) {
            return () -> false;
        }
        if (horizon == null) {
            horizon = driver.horizon(cancellation);
        }
        return horizon;
    }

    /** Moves on from orders that are done, unless the user has asked for something else meanwhile. */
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
            // The first retry is silent and immediate, since the detour alone often mends it.
            report(TailStatus.Phase.RETRYING, problem);
            try {
                cancellation.pause(Duration.ofMillis(250L << Math.min(faults - 1, 4)));
            } catch (CancellationException e) {
                // New orders.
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

    /** Stops, and waits a few seconds for that. A batch that is cut off runs again when the tail is resumed. */
    @Override
    public void close() {
        stop();
        ended.copy()
                .completeOnTimeout(null, CLOSE_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
