package app.tidemark.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.engine.Engine;
import app.tidemark.log.TableLog;
import app.tidemark.model.Bookmark;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Offset;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TableLocation;
import app.tidemark.model.TailStart;
import app.tidemark.model.Timeline;
import app.tidemark.source.Link;
import app.tidemark.source.Source;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.Scratch;
import app.tidemark.storage.TableLocator;
import app.tidemark.stream.batch.ColumnPlan;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.sink.AppendSink;
import app.tidemark.stream.sink.JsonLinesSink;
import app.tidemark.stream.sink.LatestSink;
import app.tidemark.stream.sink.MirrorCheck;
import app.tidemark.stream.sink.MirrorSink;
import app.tidemark.stream.sink.Sink;
import app.tidemark.stream.sink.Targets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Opens tails, and stops those that still run when it is closed. */
public final class Tails implements AutoCloseable {
    private final Engine engine;
    private final Scratch scratch;
    private final Path managedRoot;
    // On POSIX, a second attempt at a lock that this process holds would release it, so this map is checked first.
    private final Map<Path, Tail> open = new ConcurrentHashMap<>();

    public Tails(Engine engine, Scratch scratch, Path managedRoot) {
        this.engine = engine;
        this.scratch = scratch;
        this.managedRoot = managedRoot;
    }

    /** Opens a paused tail of a Delta table. Nothing is written to the destination yet. */
    public Tail open(TailRequest<TableLog> request, TailListener listener) {
        TableLog log = request.source();
        Timeline timeline = log.refresh();
        TailStart start = request.start().orElse(TailStart.NOW);
        Opening.Origin<FeedOffset> origin = new Opening.Origin<>(
                FeedOffset.class,
                timeline.location().toString(),
                timeline.table().id(),
                destination -> StartOffsets.resolveReadable(timeline, start, destination, listener));
        Function<Checkpoint<FeedOffset>, Sink> mirror = checkpoint -> new MirrorSink(engine, log, checkpoint);
        Path managedFolder = managedFor(log.location().toString());
        return open(request, managedFolder, origin, listener, mirror, context -> new TableDriver(context, log));
    }

    /** Opens a paused tail of another source. The tail owns the source, which is closed if opening fails. */
    public Tail open(TailRequest<Link> request, TailListener listener, Cancellation cancellation) {
        Link openSource = request.source();
        SourceConnection connection = openSource.connection();
        Source source = openSource.source();
        try {
            Source.Outline outline = source.describe(cancellation);
            Position start = Link.placeOf(request.start().orElse(TailStart.NOW), connection, openSource.kind());
            Opening.Origin<Bookmark> origin =
                    new Opening.Origin<>(Bookmark.class, connection.name(), outline.id(), destination -> {
                        String first = source.locate(start, cancellation);
                        return new Bookmark(
                                connection.kind(), first, source.label(first), 0, ColumnPlan.named(outline.columns()));
                    });
            Function<Checkpoint<Bookmark>, Sink> mirror = checkpoint -> new LatestSink(engine, checkpoint);
            Path managedFolder = managedFor(connection.handle());
            return open(
                    request, managedFolder, origin, listener, mirror, context -> new SourceDriver(context, openSource));
        } catch (Exception e) {
            openSource.close();
            throw e;
        }
    }

    private synchronized <P extends Offset> Tail open(
            TailRequest<?> request,
            Path managedFolder,
            Opening.Origin<P> origin,
            TailListener listener,
            Function<Checkpoint<P>, Sink> newMirrorSink,
            Function<TailContext<P>, Driver> newRunner) {
        Destination destination = Targets.resolved(request.destination(), engine.connections());
        Path folder = LocalFiles.realPath(folderFor(request.keeping(), managedFolder, destination));
        if (open.containsKey(folder)) {
            throw Problem.of("problem.checkpoint.inUse", folder);
        }
        if (destination.writes() && folder.startsWith(engine.connections().stored(destination.path()))) {
            throw Problem.of("problem.checkpoint.inTarget", folder);
        }
        Opening<P> resolver = new Opening<>(request, destination, origin, folder, listener, engine.connections());
        Checkpoint<P> checkpoint = Checkpoint.open(folder, origin.kind(), resolver::choose);
        Courier<P> committer = new Courier<>(scratch, checkpoint, sink(checkpoint, newMirrorSink), listener);
        TailContext<P> context = new TailContext<>(engine, scratch, checkpoint, committer, listener);
        Tail tail = new Tail(context, newRunner.apply(context));
        open.put(folder, tail);
        tail.begin(() -> open.remove(folder));
        return tail;
    }

    /** The offset at which a new tail would start. */
    public static FeedOffset firstOffset(Timeline timeline, TailStart start, Destination destination) {
        return StartOffsets.resolve(timeline, start, destination);
    }

    /** Throws if {@link #open} would refuse the target. */
    public void checkTarget(String source, List<? extends TailState<?>> saved, Destination destination) {
        if (saved.stream().noneMatch(state -> state.destination().sameTargetAs(destination))) {
            Targets.check(source, destination, Optional.empty(), engine.connections());
        }
    }

    private Path folderFor(TailRequest.Keeping location, Path managedFolder, Destination destination) {
        if (location instanceof TailRequest.Keeping.In chosen) {
            return chosen.folder();
        }
        if (location instanceof TailRequest.Keeping.Temporary) {
            return scratch.newFolder("checkpoint");
        }
        return managedFolder.resolve(
                destination.kind().name().toLowerCase(Locale.ROOT) + "-" + digest(destination.path()));
    }

    private Path managedFor(String source) {
        return managedRoot.resolve(digest(source));
    }

    private Stream<Path> managedCheckpoints(String source) {
        Path folder = managedFor(source);
        return LocalFiles.namesIn(folder).stream().map(folder::resolve);
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 18);
    }

    private <P extends Offset> Sink sink(Checkpoint<P> checkpoint, Function<Checkpoint<P>, Sink> newMirrorSink) {
        Destination destination = checkpoint.state().destination();
        return switch (destination.kind()) {
            case SCREEN -> Sink.NONE;
            case APPEND -> new AppendSink(engine, checkpoint);
            case MIRROR -> newMirrorSink.apply(checkpoint);
            case JSON_LINES ->
                new JsonLinesSink(
                        Path.of(destination.path()), checkpoint.state().target().drive());
        };
    }

    /** The states of a table's managed checkpoints, most recently used first. */
    public List<TailState<FeedOffset>> saved(Timeline timeline) {
        return checkpoints(timeline).stream()
                .flatMap(path -> Checkpoint.peek(path).stream())
                .toList();
    }

    /** The states of another source's managed checkpoints, most recently used first. */
    public List<TailState<Bookmark>> saved(SourceConnection connection, Source.Outline outline) {
        return checkpoints(connection.handle(), outline.id(), Bookmark.class).stream()
                .flatMap(path -> Checkpoint.peek(path, Bookmark.class).stream())
                .toList();
    }

    /** The folders of a table's managed checkpoints. */
    public List<Path> checkpoints(Timeline timeline) {
        return checkpoints(timeline.location().toString(), timeline.table().id(), FeedOffset.class);
    }

    private List<Path> checkpoints(String source, String id, Class<? extends Offset> kind) {
        ToLongFunction<Path> lastUsed =
                path -> path.resolve(Checkpoint.STATE_FILE).toFile().lastModified();
        return managedCheckpoints(source)
                .sorted(Comparator.comparingLong(lastUsed).reversed())
                .filter(path -> Checkpoint.peek(path, kind)
                        .filter(state -> state.tableId().equals(id))
                        .isPresent())
                .toList();
    }

    /** Stops a table's tails, and waits until they have ended. */
    public void stopAll(TableLocation table) {
        List<Tail> running = open.values().stream()
                .filter(tail -> tail.state().table().equals(table.toString()))
                .toList();
        running.forEach(Tail::stop);
        running.forEach(tail -> tail.ended().join());
    }

    /** Deletes the checkpoints of earlier tables at this path. The playground is recreated along with its targets. */
    public void discardOutdated(TableLocation table) {
        List<Path> current =
                TableLocator.isTable(table.path()) ? checkpoints(new TableLog(table).refresh()) : List.of();
        managedCheckpoints(table.toString())
                .filter(path -> !current.contains(path))
                .forEach(LocalFiles::deleteTree);
    }

    /** Compares a stopped tail's mirror with the last source version that it holds in full. */
    public MirrorCheck verify(TailState<?> state, Cancellation cancellation) {
        return MirrorCheck.of(engine, state, cancellation);
    }

    @Override
    public void close() {
        List<Tail> running = List.copyOf(open.values());
        running.forEach(Tail::stop);
        running.forEach(Tail::close);
    }
}
