package app.tidemark.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadFactory;

/** Creates named daemon threads, and waits for their results. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory daemon(String name) {
        return work -> {
            Thread thread = new Thread(work, "tidemark-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Waits for a result. A {@link RuntimeException} of the task is rethrown without its wrapper. */
    public static <T> T join(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
