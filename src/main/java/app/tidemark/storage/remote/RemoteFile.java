package app.tidemark.storage.remote;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.storage.FileStat;
import app.tidemark.storage.TableRef;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiPredicate;
import org.apache.hadoop.conf.Configuration;

/**
 * The requests that can be made about one file or folder. Only one that is known to be absent gives a {@link
 * NoSuchFileException}. Every other failure is a {@link TidemarkException}, which {@code Files.exists} does not take for a no.
 */
public final class RemoteFile {
    /** How long a server may stay silent at first contact. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final RemotePath path;
    private final Address address;
    private final RemoteFileSystem files;

    private interface Request<T> {
        T to(ObjectStoreFileSystem store) throws IOException;
    }

    RemoteFile(RemotePath path) {
        this.path = path;
        this.address = path.address();
        this.files = path.getFileSystem();
    }

    /** Nothing for a local path. */
    public static Optional<RemoteFile> of(Path path) {
        return path instanceof RemotePath remote ? Optional.of(new RemoteFile(remote)) : Optional.empty();
    }

    private BucketConfig route() {
        return files.connections().bucketConfig(address);
    }

    private <T> T ask(Request<T> request) throws IOException {
        try {
            return request.to(ObjectStoreFileSystem.of(route()));
        } catch (StoreException e) {
            throw e.toTidemarkException();
        } catch (FileNotFoundException e) {
            throw new NoSuchFileException(address.toString());
        }
    }

    private <T> T unchecked(Request<T> request) {
        try {
            return ask(request);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Finds out within seconds whether the server answers and lets us in. */
    public void checkAccess(Cancellation cancellation) {
        BucketConfig route = route();
        CompletableFuture<Void> answered = new CompletableFuture<>();
        Threads.daemon("knock")
                .newThread(() -> {
                    try {
                        unchecked(store -> {
                            store.checkAccess(address);
                            return answered.complete(null);
                        });
                    } catch (RuntimeException | LinkageError e) {
                        answered.completeExceptionally(e);
                    }
                })
                .start();
        try {
            cancellation.during(
                    () -> answered.cancel(false), answered.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof TimeoutException
                    ? new StoreException(
                                    StoreErrorClassifier.UNREACHABLE, route.name(), address.toString(), route.server())
                            .toTidemarkException()
                    : e.getCause() instanceof TidemarkException problem ? problem : e;
        }
    }

    FileStat status() throws IOException {
        return ask(store -> FileStat.of(store.getFileStatus(ObjectStoreFileSystem.pathOf(address))));
    }

    List<Path> list() throws IOException {
        List<Path> entries = new ArrayList<>();
        Map<String, FileStat> found = new HashMap<>();
        visit(false, (entry, stamp) -> {
            found.put(entry.names().get(entry.names().size() - 1), stamp);
            return entries.add(new RemotePath(files, entry, stamp));
        });
        if (path.endsWith(TableRef.LOG_FOLDER)) {
            files.copies().stampsIn(address).putAll(found);
            files.copies().stampsIn(address).keySet().retainAll(found.keySet());
        }
        return entries;
    }

    void visit(boolean deep, BiPredicate<Address, FileStat> goOn) throws IOException {
        ask(store -> {
            store.visit(
                    address,
                    deep,
                    status -> goOn.test(address.resolve(status.getPath().toUri().getPath()), FileStat.of(status)));
            return true;
        });
    }

    SeekableByteChannel open() throws IOException {
        FileStat stamp = path.stamp().isPresent() ? path.stamp().get() : status();
        return new RemoteChannel(ask(store -> store.open(address, stamp.size(), stamp.tag())), stamp.size(), address);
    }

    /** Asks after a file of a log, by one request. */
    public Optional<FileStat> refreshStat() {
        Optional<FileStat> now = unchecked(store -> store.findFile(address).map(FileStat::of));
        siblings().compute(name(), (name, before) -> now.orElse(null));
        return now;
    }

    /** What was last seen of a file of a log. It asks only after one that has not been seen. */
    public Optional<FileStat> cachedStat() {
        return Optional.ofNullable(siblings().get(name())).or(this::refreshStat);
    }

    /** A file of a log on the local disk. It is fetched unless it has been before. */
    public Path cachedCopy() throws IOException {
        FileStat stamp = cachedStat().orElseThrow(() -> new NoSuchFileException(address.toString()));
        return ask(store -> files.copies()
                .get(address.resolve(".."), name(), stamp, () -> store.open(address, stamp.size(), stamp.tag())));
    }

    private Map<String, FileStat> siblings() {
        return files.copies().stampsIn(address.resolve(".."));
    }

    private String name() {
        return String.valueOf(path.getFileName());
    }

    /** Another address that a log names, if it is one that the user has given a connection to. */
    public Optional<Path> elsewhere(String url) {
        return Address.parse(url)
                .filter(other -> other.sameBucketAs(address)
                        || (!isLabelled(address)
                                && files.connections().savedFor(other).isPresent()))
                .map(files.connections()::pathOf);
    }

    /** A log knows nothing of labels, so its addresses would be taken for the other endpoint's. */
    private static boolean isLabelled(Address place) {
        return place.store() == Address.Store.S3 && place.authority().contains("@");
    }

    /** Hadoop's settings for reaching it without Spark. */
    public Configuration configuration() {
        Configuration configuration = HadoopSettings.configuration();
        BucketConfig.put(List.of(route()), configuration);
        return configuration;
    }

    public boolean isWritable() {
        return route().mayWrite(address);
    }

    public void requireWritable() {
        if (!isWritable()) {
            throw new StoreException(StoreErrorClassifier.READ_ONLY, route().name(), address.toString(), "")
                    .toTidemarkException();
        }
    }

    /** What the user must know before Delta commits here. */
    public String writeWarning() {
        return address.store().writeWarning();
    }

    /** The same, for when the user has asked for a write: an S3 server is first tried, which writes and deletes an empty object. */
    public String testedWriteWarning() {
        if (address.store() != Address.Store.S3) {
            return writeWarning();
        }
        try {
            return Text.of(
                    unchecked(store -> store.supportsConditionalCreate(address))
                            ? "connection.writes.s3.safe"
                            : "connection.writes.s3.unsafe");
        } catch (TidemarkException problem) {
            // Writing a table takes no permission to delete, and the write itself will report any other failure.
            return writeWarning();
        }
    }

    /** The saved connection that serves it. */
    public Optional<Connection> connection() {
        return files.connections().savedFor(address);
    }
}
