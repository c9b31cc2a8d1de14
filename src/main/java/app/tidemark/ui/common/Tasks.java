package app.tidemark.ui.common;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Threads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import javafx.application.Platform;

/** Owns the window's background threads, and creates its task runners and timers. */
public final class Tasks implements AutoCloseable {
    private final ExecutorService pool = Executors.newCachedThreadPool(Threads.daemon("task"));
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(Threads.daemon("clock"));

    public Lane newLane() {
        return new Lane(pool);
    }

    /** Runs an action on the UI thread periodically, and returns a Runnable that stops it. */
    public Runnable every(Duration period, Runnable action) {
        AtomicBoolean ended = new AtomicBoolean();
        Future<?> ticks = clock.scheduleWithFixedDelay(
                () -> unless(ended, action), period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        return () -> {
            ended.set(true);
            ticks.cancel(false);
        };
    }

    /** Returns a trigger. The action runs on the UI thread once the trigger has not been called for the given time. */
    public Runnable whenQuiet(Duration quiet, Runnable action) {
        AtomicReference<Future<?>> due = new AtomicReference<>(CompletableFuture.completedFuture(null));
        return () -> {
            if (!clock.isShutdown()) {
                requireNonNull(due.getAndSet(clock.schedule(
                                () -> Platform.runLater(action), quiet.toMillis(), TimeUnit.MILLISECONDS)))
                        .cancel(false);
            }
        };
    }

    private static void unless(AtomicBoolean ended, Runnable action) {
        Platform.runLater(() -> {
            if (!ended.get()) {
                action.run();
            }
        });
    }

    @Override
    public void close() {
        clock.shutdownNow();
    }
}
