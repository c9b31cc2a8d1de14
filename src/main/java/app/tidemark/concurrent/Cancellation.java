package app.tidemark.concurrent;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Lets one thread cancel another's work. Threads are never interrupted, because that closes shared files. */
public final class Cancellation {
    private final List<Runnable> hooks = new ArrayList<>();
    private volatile boolean cancelled;

    public void cancel() {
        List<Runnable> toRun;
        synchronized (hooks) {
            cancelled = true;
            toRun = List.copyOf(hooks);
            hooks.clear();
        }
        toRun.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return cancelled;
    }

    /** Throws {@link CancellationException} once the work is cancelled. */
    public void check() {
        if (cancelled) {
            throw new CancellationException();
        }
    }

    /** Waits for some time, or until the work is cancelled. */
    public void pause(Duration time) {
        CountDownLatch latch = new CountDownLatch(1);
        during(latch::countDown, () -> {
            try {
                return latch.await(time.toMillis(), TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        });
        check();
    }

    /**
     * Does work that can't be interrupted, such as a request, on a thread of its own. Cancelling stops the wait, and
     * leaves that thread running.
     */
    public <T> T await(Supplier<T> work) {
        check();
        CompletableFuture<T> result = CompletableFuture.supplyAsync(
                work, task -> Threads.daemon("request").newThread(task).start());
        return during(() -> result.cancel(false), () -> Threads.join(result));
    }

    /** Does {@code work}, and runs {@code hook} if it is cancelled meanwhile. */
    public <T> T during(Runnable hook, Supplier<T> work) {
        synchronized (hooks) {
            check();
            hooks.add(hook);
        }
        try {
            return work.get();
        } catch (Exception e) {
            // Not only RuntimeException: Spark, being Scala, throws checked exceptions without declaring them.
            check();
            throw e;
        } finally {
            synchronized (hooks) {
                hooks.remove(hook);
            }
        }
    }
}
