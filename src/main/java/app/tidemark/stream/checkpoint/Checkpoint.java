package app.tidemark.stream.checkpoint;

import app.tidemark.model.Problem;
import app.tidemark.settings.JsonFile;
import app.tidemark.storage.FolderLock;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableLocator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A tail's checkpoint folder, held against other tails until it is closed. */
public final class Checkpoint implements AutoCloseable {
    public static final String STATE_FILE = "tidemark.json";
    static final int FORMAT = 1;

    private final Path folder;
    private final FolderLock lock;
    private volatile TailState state;

    private Checkpoint(Path folder, FolderLock lock, TailState state) {
        this.folder = folder;
        this.lock = lock;
        this.state = state;
    }

    /** @param choose given the stored state, if any, returns the one to go on with, or throws to refuse the folder */
    public static Checkpoint open(Path folder, Function<Optional<TailState>, TailState> choose) {
        Optional<Path> table = TableLocator.enclosingTable(folder);
        if (table.isPresent()) {
            throw Problem.of("problem.insideTable", folder, table.get());
        }
        List<String> names = LocalFiles.namesIn(folder);
        if (!names.contains(STATE_FILE) && !names.stream().allMatch(name -> name.startsWith("tidemark."))) {
            // Moving another program's checkpoint on would make that program miss rows.
            throw Problem.of(
                    names.contains("offsets") ? "problem.checkpoint.foreign" : "problem.checkpoint.notEmpty", folder);
        }
        FolderLock lock = FolderLock.tryAcquire(LocalFiles.writableFolder(folder))
                .orElseThrow(() -> Problem.of("problem.checkpoint.inUse", folder));
        try {
            Checkpoint checkpoint = new Checkpoint(folder, lock, choose.apply(peek(folder)));
            checkpoint.update(state -> state);
            return checkpoint;
        } catch (Exception e) {
            lock.close();
            throw e;
        }
    }

    /** The state in a folder, without taking the folder. */
    public static Optional<TailState> peek(Path folder) {
        JsonFile file = fileIn(folder);
        try {
            return file.exists() ? Optional.of(file.readComplete(TailState.class)) : Optional.empty();
        } catch (IOException e) {
            throw Problem.of("problem.checkpoint.damaged", folder.resolve(STATE_FILE))
                    .causedBy(e);
        }
    }

    private static JsonFile fileIn(Path folder) {
        return new JsonFile(folder.resolve(STATE_FILE), FORMAT);
    }

    public Path folder() {
        return folder;
    }

    public SparkCheckpoint spark() {
        return new SparkCheckpoint(folder);
    }

    public TailState state() {
        return state;
    }

    /** Memory changes first, so that a full disk can't make this process deliver a batch twice. */
    public synchronized void update(UnaryOperator<TailState> change) {
        state = change.apply(state);
        try {
            fileIn(folder).write(state);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives up Spark's files. The position stays. */
    public void endQuery() {
        if (state.query() != null) {
            update(now -> now.withQuery(null));
        }
    }

    /** The stream to run: the one on record, or else a new one from the position. */
    public TailState.Query query() {
        TailState.Query known = state.query();
        if (known != null) {
            return known;
        }
        SparkCheckpoint.ENTRIES.forEach(name -> LocalFiles.deleteTree(folder.resolve(name)));
        TailState.Query query = new TailState.Query(state.position(), state.nextBatch());
        update(now -> now.withQuery(query));
        return query;
    }

    @Override
    public void close() {
        lock.close();
    }
}
