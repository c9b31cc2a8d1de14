package app.tidemark.ui.task;

import static java.util.Objects.requireNonNull;

import app.tidemark.concurrent.Threads;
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
public final class TaskScheduler implements AutoCloseable {
    private final ExecutorService pool = Executors.newCachedThreadPool(Threads.daemon("task"));
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads.daemon("clock"));

    public LatestTaskRunner newRunner() {
        return new LatestTaskRunner(pool);
    }

    /** Runs an action on the UI thread periodically, and returns a Runnable that stops it. */
    public Runnable every(Duration period, Runnable action) {
        AtomicBoolean ended = new AtomicBoolean();
        Future<?> ticks = timer.scheduleWithFixedDelay(
                () -> runUnlessEnded(ended, action), period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
        return () -> {
            ended.set(true);
            ticks.cancel(false);
        };
    }

    /** Returns a trigger. The action runs on the UI thread once the trigger has not been called for the given time. */
    public Runnable debounce(Duration quiet, Runnable action) {
        AtomicReference<Future<?>> due = new AtomicReference<>(CompletableFuture.completedFuture(null));
        return () -> {
            if (!timer.isShutdown()) {
                requireNonNull(due.getAndSet(timer.schedule(
                                () -> Platform.runLater(action), quiet.toMillis(), TimeUnit.MILLISECONDS)))
                        .cancel(false);
            }
        };
    }

    private static void runUnlessEnded(AtomicBoolean ended, Runnable action) {
        Platform.runLater(() -> {
            if (!ended.get()) {
                action.run();
            }
        });
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
