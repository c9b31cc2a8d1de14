package app.tidemark.concurrent;

import java.util.concurrent.ThreadFactory;

/** Names background threads, and keeps them from holding the process open. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory daemon(String name) {
        return work -> {
            Thread thread = new Thread(work, "tidemark-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
