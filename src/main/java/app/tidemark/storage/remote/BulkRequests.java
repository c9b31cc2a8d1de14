package app.tidemark.storage.remote;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.error.TidemarkException;
import app.tidemark.storage.StoragePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Requests about many remote files, made as few or as quick as they can be. */
public final class BulkRequests {
    /** Beyond this many folders, one listing of all that is below the table takes fewer requests. */
    private static final int FEW_FOLDERS = 16;

    private static final int AT_ONCE = 16;

    private BulkRequests() {}

    /** Those of some files that listings show to be absent. A listing that fails is a {@link TidemarkException}, never an absence. */
    static Set<StoragePath> findMissing(RemotePath root, Collection<StoragePath> files, Cancellation cancellation) {
        Map<Address, StoragePath> unseen = new HashMap<>();
        files.forEach(file -> unseen.put(((RemotePath) file).address(), file));
        Set<Address> folders =
                unseen.keySet().stream().map(file -> file.resolve("..")).collect(Collectors.toCollection(HashSet::new));
        if (folders.size() > FEW_FOLDERS && root.address().store().connector().hasFlatListing()) {
            removeListed(root, true, unseen, cancellation);
            folders.removeIf(root.address()::contains);
        }
        folders.forEach(folder -> removeListed(root.at(folder), false, unseen, cancellation));
        return Set.copyOf(unseen.values());
    }

    private static void removeListed(
            RemotePath folder, boolean deep, Map<Address, StoragePath> unseen, Cancellation cancellation) {
        cancellation.await(() -> {
            try {
                folder.visit(deep, (file, stat) -> {
                    unseen.remove(file);
                    return !unseen.isEmpty() && !cancellation.isCancelled();
                });
            } catch (NoSuchFileException e) {
                // An object store has no empty folders, so all of its files are gone.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return unseen;
        });
        cancellation.check();
    }

    /** Does some work for each of many items, several at a time since each mostly waits. The first failure ends it. */
    public static <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE, Threads.daemon("fetch"));
        List<CompletableFuture<R>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), pool))
                .toList();
        try {
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            results.forEach(result -> result.cancel(false));
            pool.shutdown();
        }
    }
}
