package app.tidemark.source;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.error.TidemarkException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;

/**
 * Holds a vendor's client, which is created on first use and again after any failure. Each call runs on its own thread,
 * so that the caller can cancel the wait even if the client blocks.
 */
public final class ReconnectingClient<C> implements AutoCloseable {
    private final Duration limit;
    private final Callable<C> connect;
    private final Consumer<C> dispose;
    private final Function<Throwable, TidemarkException> toError;
    private @Nullable CompletableFuture<C> client;
    private boolean closed;

    /** @param toError translates a failure. A call that exceeds its time limit is a {@link TimeoutException}. */
    public ReconnectingClient(
            Duration limit, Callable<C> connect, Consumer<C> dispose, Function<Throwable, TidemarkException> toError) {
        this.limit = limit;
        this.connect = connect;
        this.dispose = dispose;
        this.toError = toError;
    }

    public <T> T call(Cancellation cancellation, FailableFunction<C, T, Exception> call) {
        cancellation.check();
        CompletableFuture<C> used = client();
        CompletableFuture<T> result = inBackground(() -> call.apply(used.get()));
        return cancellation.during(() -> result.cancel(false), () -> {
            try {
                return result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException e) {
                discard(used);
                TidemarkException known = ExceptionUtils.throwableOfType(e, TidemarkException.class);
                throw known == null ? toError.apply(e).causedBy(e) : known;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        });
    }

    private synchronized CompletableFuture<C> client() {
        if (closed) {
            throw new CancellationException();
        }
        if (client == null || client.isCompletedExceptionally()) {
            client = inBackground(connect);
        }
        return client;
    }

    private static <T> CompletableFuture<T> inBackground(Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable task = () -> {
            try {
                result.complete(work.call());
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        };
        Threads.daemon("source").newThread(task).start();
        return result;
    }

    private synchronized void discard(CompletableFuture<C> old) {
        if (old == client) {
            client = null;
            Runnable task =
                    () -> old.thenAccept(dispose).exceptionally(never -> null).join();
            Threads.daemon("source").newThread(task).start();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (client != null) {
            discard(client);
        }
    }
}
