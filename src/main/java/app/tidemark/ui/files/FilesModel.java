package app.tidemark.ui.files;

import app.tidemark.log.CommitFiles;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.storage.remote.Batches;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.teach.files.FileEntry;
import app.tidemark.teach.lesson.FileTarget;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.TableModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleLongProperty;

/** The view model of the Files screen: the expanded folders, their files, and what the chosen version did to them. */
final class FilesModel implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(700);
    private static final Duration NEW_FOR = Duration.ofSeconds(12);
    /** A folder's modification time may be this coarse, so a folder modified more recently is always listed again. */
    private static final Duration CLOCK_GRAIN = Duration.ofSeconds(3);

    private final Desk context;
    private final TableModel table;
    private final Lane runner;
    private final Runnable stopPolling;
    private final LongProperty version;
    private final Set<Path> open = new HashSet<>();
    private final Map<Path, Instant> appeared = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<Scan>> scan = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Problem>> problem = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyIntegerWrapper marksChanged = new ReadOnlyIntegerWrapper();
    private Optional<FileTarget> target = Optional.empty();
    private Consumer<Path> reveal = path -> {};

    enum Mark {
        ADDED,
        REMOVED,
        CHANGE_FILE,
        COMMIT,
        NONE
    }

    record Folder(long modified, FileEntry.Listing listing) {}

    /**
     * @param roots each with its title
     * @param missing how many of the version's files are no longer on disk
     */
    record Scan(
            long version, Map<FileEntry, String> roots, Map<Path, Folder> folders, CommitFiles touched, long missing) {}

    private record Found(Scan scan, Set<Path> toOpen, Optional<Path> toReveal) {}

    FilesModel(Desk context, TableModel table, BooleanSupplier showing) {
        this.context = context;
        this.table = table;
        runner = context.tasks().newLane();
        version = new SimpleLongProperty(table.now().latest().version());
        open.add(table.location().path());
        table.timeline().addListener((timeline, before, after) -> {
            if (version.get() == before.orElseThrow().latest().version()
                    || !table.now().continues(before.orElseThrow())) {
                version.set(table.now().latest().version());
            }
        });
        Runnable poll = () -> {
            if (showing.getAsBoolean()) {
                refresh();
            }
        };
        Listeners.onChange(poll, version);
        stopPolling = context.tasks().every(POLL, () -> {
            if (problem.get().isEmpty() || !table.location().isRemote()) {
                poll.run();
            }
        });
    }

    LongProperty version() {
        return version;
    }

    ReadOnlyObjectProperty<Optional<Scan>> scan() {
        return scan.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Optional<Problem>> problem() {
        return problem.getReadOnlyProperty();
    }

    /** Changes when a file stops being new. */
    ReadOnlyIntegerProperty marksChanged() {
        return marksChanged.getReadOnlyProperty();
    }

    boolean isOpen(Path folder) {
        return open.contains(folder);
    }

    void setOpen(Path folder, boolean wanted) {
        if (wanted ? open.add(folder) : open.remove(folder)) {
            refresh();
        }
    }

    /** Expands the folders down to a file, and then passes its path to the callback. */
    void find(FileTarget file, Consumer<Path> found) {
        target = Optional.of(file);
        reveal = found;
        refresh();
    }

    Mark markOf(Path path) {
        CommitFiles files = scan.get().orElseThrow().touched();
        if (files.added().contains(path)) {
            return Mark.ADDED;
        }
        if (files.removed().contains(path)) {
            return Mark.REMOVED;
        }
        return files.changeFiles().contains(path)
                ? Mark.CHANGE_FILE
                : files.commit().equals(path) ? Mark.COMMIT : Mark.NONE;
    }

    boolean isNew(Path path) {
        return appeared.containsKey(path);
    }

    void refresh() {
        runner.whenIdle(() -> {
            Timeline timeline = table.now();
            long wanted = version.get();
            Set<Path> folders = Set.copyOf(open);
            Optional<Scan> last = scan.get();
            Optional<FileTarget> file = target;
            target = Optional.empty();
            runner.start(
                    cancellation -> look(timeline, wanted, folders, last, file, cancellation),
                    this::accept,
                    failure -> problem.set(Optional.of(failure)));
        });
    }

    private Found look(
            Timeline timeline,
            long wanted,
            Set<Path> folders,
            Optional<Scan> last,
            Optional<FileTarget> file,
            Cancellation cancellation) {
        Optional<Scan> sameVersion = last.filter(known -> known.version() == wanted);
        CommitFiles touched =
                sameVersion.map(Scan::touched).orElseGet(() -> table.log().filesOf(wanted));
        List<Path> checkpoints = context.services().tails().checkpoints(timeline);
        Map<FileEntry, String> roots = new LinkedHashMap<>(Map.of(
                FileEntry.ofTable(timeline.location()), timeline.location().name()));
        for (Path folder : checkpoints.stream().sorted().toList()) {
            Checkpoint.peek(folder)
                    .map(state -> state.destination().kind().label())
                    .ifPresent(label -> roots.put(FileEntry.ofCheckpoint(folder), Text.of("files.checkpoint", label)));
        }
        Optional<Path> toReveal = file.flatMap(
                kind -> kind.find(table.log(), wanted, checkpoints.stream().findFirst()));
        Set<Path> highlighted = Stream.concat(touched.all(), toReveal.stream())
                .flatMap(path -> Stream.iterate(path, Objects::nonNull, Path::getParent))
                .collect(Collectors.toSet());
        Set<Path> toOpen = new HashSet<>();
        Map<Path, Folder> listed = new HashMap<>();
        Deque<FileEntry> pending = new ArrayDeque<>(roots.keySet());
        while (!pending.isEmpty()) {
            FileEntry folder = pending.remove();
            if (highlighted.contains(folder.path()) && (sameVersion.isEmpty() || toReveal.isPresent())) {
                toOpen.add(folder.path());
            }
            if (folders.contains(folder.path()) || toOpen.contains(folder.path())) {
                // A remote folder has no modification time, so it is listed again only after a commit.
                boolean remote = new TableLocation(folder.path()).isRemote();
                long modified = remote
                        ? timeline.latest().time().toEpochMilli()
                        : folder.path().toFile().lastModified();
                boolean settled =
                        remote || modified < Instant.now().minus(CLOCK_GRAIN).toEpochMilli();
                Folder now = sameVersion
                        .map(known -> known.folders().get(folder.path()))
                        .filter(known -> settled && known.modified() == modified)
                        .orElseGet(() -> new Folder(modified, folder.list(highlighted::contains)));
                listed.put(folder.path(), now);
                now.listing().entries().stream().filter(FileEntry::isFolder).forEach(pending::add);
            }
        }
        long missing = sameVersion
                .filter(known -> known.folders().equals(listed))
                .map(Scan::missing)
                .orElseGet(() -> countMissing(touched, cancellation));
        return new Found(new Scan(wanted, roots, listed, touched, missing), toOpen, toReveal);
    }

    private long countMissing(CommitFiles touched, Cancellation cancellation) {
        if (!table.location().isRemote()) {
            return touched.all().filter(Files::notExists).count();
        }
        Stream<Path> dataFiles = touched.all().filter(file -> !file.equals(touched.commit()));
        return Batches.missing(table.location().path(), dataFiles.toList(), cancellation)
                .size();
    }

    private void accept(Found found) {
        problem.set(Optional.empty());
        open.addAll(found.toOpen());
        Instant now = Instant.now();
        if (appeared.values().removeIf(time -> time.plus(NEW_FOR).isBefore(now))) {
            marksChanged.set(marksChanged.get() + 1);
        }
        if (!scan.get().equals(Optional.of(found.scan()))) {
            scan.get().ifPresent(last -> noteNewFiles(last, found.scan(), now));
            scan.set(Optional.of(found.scan()));
        }
        found.toReveal().ifPresent(reveal);
    }

    private void noteNewFiles(Scan last, Scan next, Instant now) {
        next.folders().forEach((path, folder) -> {
            Folder before = last.folders().get(path);
            if (before != null || appeared.containsKey(path)) {
                Set<Path> known = before == null
                        ? Set.of()
                        : before.listing().entries().stream()
                                .map(FileEntry::path)
                                .collect(Collectors.toSet());
                // A truncated listing includes an old file only while it is highlighted, and that file is not new.
                long since = before == null || before.listing().leftOut() == 0 ? Long.MIN_VALUE : before.modified();
                folder.listing().entries().stream()
                        .filter(entry -> !known.contains(entry.path())
                                && entry.modified().toEpochMilli() >= since)
                        .forEach(entry -> appeared.put(entry.path(), now));
            }
        });
    }

    @Override
    public void close() {
        stopPolling.run();
        runner.cancel();
    }
}
