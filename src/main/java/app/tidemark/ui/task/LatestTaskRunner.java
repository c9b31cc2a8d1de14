package app.tidemark.ui.task;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Runs background tasks one at a time, where a new task cancels the previous one. Call it from the UI thread. The
 * result and updates of a cancelled task are dropped, so a stale result is never shown.
 */
public final class LatestTaskRunner {
    /** A grid fetches its page in one frame, is laid out in the next, and is painted during the following ones. */
    private static final int FRAMES_TO_DRAW = 5;

    private final Executor pool;
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    private Cancellation current = new Cancellation();
    private @Nullable Runnable queued;

    LatestTaskRunner(Executor pool) {
        this.pool = pool;
    }

    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }

    /** Cancels the running task, and starts this one. */
    public <T> void start(Function<Cancellation, T> work, Consumer<T> done, Consumer<TidemarkException> failed) {
        current.cancel();
        queued = null;
        Cancellation cancellation = new Cancellation();
        current = cancellation;
        busy.set(true);
        enqueue(() -> {
            Runnable outcome;
            try {
                cancellation.check();
                T result = work.apply(cancellation);
                outcome = () -> done.accept(result);
            } catch (CancellationException e) {
                outcome = () -> {};
            } catch (Exception | OutOfMemoryError | StackOverflowError | LinkageError e) {
                TidemarkException problem = ExceptionTranslator.translate(e);
                outcome = () -> failed.accept(problem);
            }
            finish(cancellation, outcome);
        });
    }

    private void finish(Cancellation cancellation, Runnable outcome) {
        post(cancellation, () -> {
            busy.set(false);
            outcome.run();
            Runnable next = queued;
            if (next != null && !busy.get()) {
                queued = null;
                next.run();
            }
        });
    }

    /** Runs an action now, or after the running task. Refreshes use this, or they could cancel each other forever. */
    public void runWhenIdle(Runnable action) {
        if (busy.get()) {
            queued = action;
        } else {
            action.run();
        }
    }

    /** Runs work in the background once all earlier tasks have ended. It can't be cancelled. */
    public void enqueue(Runnable work) {
        last = last.thenRunAsync(work, pool).exceptionally(failure -> {
            ExceptionTranslator.translate(failure);
            return null;
        });
    }

    public void cancel() {
        current.cancel();
        queued = null;
        busy.set(false);
    }

    /** Blocks a background task until the updates that it has posted are on screen, however busy the CPUs are. */
    public static void awaitFrames(Cancellation cancellation) {
        CompletableFuture<Boolean> drawn = new CompletableFuture<>();
        Platform.runLater(() -> new AnimationTimer() {
            private int frames;

            @Override
            public void handle(long now) {
                if (++frames == FRAMES_TO_DRAW) {
                    stop();
                    drawn.complete(true);
                }
            }
        }.start());
        cancellation.during(() -> drawn.complete(false), drawn.completeOnTimeout(false, 1, TimeUnit.SECONDS)::join);
    }

    /** Runs an update on the UI thread, unless the task has been cancelled by then. */
    public static void post(Cancellation cancellation, Runnable onUiThread) {
        Platform.runLater(() -> {
            if (!cancellation.isCancelled()) {
                onUiThread.run();
            }
        });
    }
}
