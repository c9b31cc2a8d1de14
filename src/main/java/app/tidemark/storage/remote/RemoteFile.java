package app.tidemark.storage.remote;

import app.tidemark.model.Address;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Connection;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.Threads;
import app.tidemark.storage.hadoop.HadoopFiles;
import app.tidemark.storage.hadoop.Route;
import app.tidemark.storage.hadoop.RoutedFileSystem;
import app.tidemark.storage.hadoop.StoreException;
import app.tidemark.storage.hadoop.StoreFault;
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
 * NoSuchFileException}. Every other failure is a {@link Problem}, which {@code Files.exists} does not take for a no.
 */
public final class RemoteFile {
    /** How long a server may stay silent at first contact. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final RemotePath path;
    private final Address address;
    private final RemoteFileSystem files;

    private interface Request<T> {
        T to(RoutedFileSystem store) throws IOException;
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

    private Route route() {
        return files.connections().routeTo(address);
    }

    private <T> T ask(Request<T> request) throws IOException {
        try {
            return request.to(RoutedFileSystem.of(route()));
        } catch (StoreException e) {
            throw e.asProblem();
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
    public void knock(Cancellation cancellation) {
        Route route = route();
        CompletableFuture<Void> answered = new CompletableFuture<>();
        Threads.daemon("knock")
                .newThread(() -> {
                    try {
                        unchecked(store -> {
                            store.knock(address);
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
                    ? new StoreException(StoreFault.UNREACHABLE, route.name(), address.toString(), route.server())
                            .asProblem()
                    : e.getCause() instanceof Problem problem ? problem : e;
        }
    }

    Stamp status() throws IOException {
        return ask(store -> Stamp.of(store.getFileStatus(RoutedFileSystem.pathOf(address))));
    }

    List<Path> list() throws IOException {
        List<Path> entries = new ArrayList<>();
        Map<String, Stamp> found = new HashMap<>();
        visit(false, (entry, stamp) -> {
            found.put(entry.names().get(entry.names().size() - 1), stamp);
            return entries.add(new RemotePath(files, entry, stamp));
        });
        if (path.endsWith(TableLocation.LOG_FOLDER)) {
            files.copies().stampsIn(address).putAll(found);
            files.copies().stampsIn(address).keySet().retainAll(found.keySet());
        }
        return entries;
    }

    void visit(boolean deep, BiPredicate<Address, Stamp> goOn) throws IOException {
        ask(store -> {
            store.visit(
                    address,
                    deep,
                    status -> goOn.test(address.resolve(status.getPath().toUri().getPath()), Stamp.of(status)));
            return true;
        });
    }

    SeekableByteChannel open() throws IOException {
        Stamp stamp = path.stamp().isPresent() ? path.stamp().get() : status();
        return new RemoteChannel(ask(store -> store.open(address, stamp.size(), stamp.tag())), stamp.size(), address);
    }

    /** Asks after a file of a log, by one request. */
    public Optional<Stamp> look() {
        Optional<Stamp> now = unchecked(store -> store.findFile(address).map(Stamp::of));
        siblings().compute(name(), (name, before) -> now.orElse(null));
        return now;
    }

    /** What was last seen of a file of a log. It asks only after one that has not been seen. */
    public Optional<Stamp> lastSeen() {
        return Optional.ofNullable(siblings().get(name())).or(this::look);
    }

    /** A file of a log on the local disk. It is fetched unless it has been before. */
    public Path copy() throws IOException {
        Stamp stamp = lastSeen().orElseThrow(() -> new NoSuchFileException(address.toString()));
        return ask(store -> files.copies()
                .get(address.resolve(".."), name(), stamp, () -> store.open(address, stamp.size(), stamp.tag())));
    }

    private Map<String, Stamp> siblings() {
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
        Configuration configuration = HadoopFiles.configuration();
        Route.put(List.of(route()), configuration);
        return configuration;
    }

    public boolean isWritable() {
        return route().mayWrite(address);
    }

    public void requireWritable() {
        if (!isWritable()) {
            throw new StoreException(StoreFault.READ_ONLY, route().name(), address.toString(), "").asProblem();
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
        } catch (Problem problem) {
            // Writing a table takes no permission to delete, and the write itself will report any other failure.
            return writeWarning();
        }
    }

    /** The saved connection that serves it. */
    public Optional<Connection> connection() {
        return files.connections().savedFor(address);
    }
}
