package app.tidemark.teach;

import app.tidemark.engine.DeltaInternals;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableLocator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A small orders table of the user's own. A marker file tells it from any other table, which is never touched. */
public final class Playground {
    private static final String MARKER = ".tidemark-playground";
    private static final Pattern OWN_FILES =
            Pattern.compile("_delta_log|_change_data|\\.?(part-.*\\.parquet|deletion_vector_.*\\.bin)(\\.crc)?");
    private static final List<Move> HISTORY = List.of(Move.UPDATE, Move.INSERT, Move.UPDATE, Move.DELETE, Move.MERGE);
    private static final int FIRST_ORDERS = 12;
    /** Above this, the automatic writer deletes more than it adds. */
    private static final int ENOUGH_ORDERS = 60;

    private static final long SEED = 1042;

    private final Engine engine;
    private final Path folder;
    private final Random random = new Random();

    public enum Move {
        INSERT,
        UPDATE,
        DELETE,
        MERGE
    }

    public Playground(Engine engine, Path folder) {
        this.engine = engine;
        this.folder = folder.toAbsolutePath();
    }

    public TableLocation location() {
        return new TableLocation(LocalFiles.realPath(folder));
    }

    public boolean exists() {
        return isMarked()
                && TableLocator.isTable(folder)
                && !LocalFiles.namesIn(location().logFolder()).isEmpty();
    }

    private boolean isMarked() {
        return Files.isRegularFile(folder.resolve(MARKER));
    }

    /** Makes the table with a short history, unless it is there already, and reports the share that is done. */
    public synchronized TableLocation create(Cancellation cancellation, DoubleConsumer progress) {
        if (exists()) {
            return location();
        }
        mark();
        try {
            return engine.call(cancellation, spark -> {
                DeltaInternals.forget(spark, location());
                Orders orders = new Orders(spark, location(), new Random(SEED));
                orders.create(FIRST_ORDERS);
                for (int i = 0; i < HISTORY.size(); i++) {
                    cancellation.check();
                    progress.accept((i + 1.0) / (HISTORY.size() + 1));
                    orders.make(HISTORY.get(i));
                }
                return location();
            });
        } catch (Exception e) {
            clear();
            throw e;
        }
    }

    private void mark() {
        Optional<Path> around = TableLocator.enclosingTable(folder)
                .filter(table -> !table.equals(location().path()));
        if (around.isPresent()) {
            throw Problem.of("problem.insideTable", folder, around.get());
        }
        if (!isMarked() && !LocalFiles.namesIn(folder).isEmpty()) {
            throw Problem.of("problem.playground.notEmpty", folder);
        }
        try {
            Files.writeString(LocalFiles.writableFolder(folder).resolve(MARKER), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes the table and makes it anew. */
    public synchronized TableLocation reset(Cancellation cancellation, DoubleConsumer progress) {
        mark();
        clear();
        return create(cancellation, progress);
    }

    /** Only what Delta writes: whatever else someone has put in the folder stays. */
    private void clear() {
        LocalFiles.namesIn(folder).stream()
                .filter(OWN_FILES.asMatchPredicate())
                .forEach(name -> LocalFiles.deleteTree(folder.resolve(name)));
    }

    /** Makes one commit, and returns its statement. */
    public synchronized String make(Move move) {
        return withOrders(orders -> orders.make(move));
    }

    /** Makes one commit of some kind, keeping the table small. */
    public synchronized String makeAny() {
        return withOrders(orders -> orders.make(
                orders.count() > ENOUGH_ORDERS ? Move.DELETE : Move.values()[random.nextInt(Move.values().length)]));
    }

    private String withOrders(Function<Orders, String> work) {
        if (!exists()) {
            throw Problem.of("problem.playground.gone", folder);
        }
        return engine.call(new Cancellation(), spark -> work.apply(new Orders(spark, location(), random)));
    }
}
