package app.tidemark.teach;

import app.tidemark.changes.Changes;
import app.tidemark.engine.DeltaInternals;
import app.tidemark.engine.Engine;
import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.Syntax;
import app.tidemark.model.TableLocation;
import app.tidemark.sql.SqlSession;
import app.tidemark.storage.LocalFiles;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;

/** A small orders table to practise on, and the target tables that lessons write from it. */
public final class Playground {
    public static final String ORDERS = "orders";

    private static final String AUDIT = "audit";
    private static final String MIRROR = "mirror";
    private static final String FILES = "files";
    private static final List<Move> HISTORY = List.of(Move.UPDATE, Move.INSERT, Move.UPDATE, Move.DELETE, Move.MERGE);
    private static final int FIRST_ORDERS = 12;
    /** Above this, the automatic writer deletes more than it adds. */
    private static final int ENOUGH_ORDERS = 60;

    private static final long SEED = 1042;

    /**
     * These make a statement write the same files on every machine: one for new rows, and one for each changed file.
     */
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.leafNodeDefaultParallelism", "1",
            "spark.sql.shuffle.partitions", "1",
            "spark.sql.files.openCostInBytes", "128m",
            "spark.databricks.delta.retentionDurationCheck.enabled", "false");

    /** For a few rows, generating code takes longer than it saves. */
    private static final Map<String, String> FEW_ROWS = Map.of(
            "spark.sql.codegen.factoryMode", "NO_CODEGEN",
            "spark.sql.codegen.wholeStage", "false",
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.maxPlanStringLength", "0");

    private final Engine engine;
    private final Changes changes;
    private final PlaygroundFolder folder;
    private final SqlSession session;
    private final TableLog log;
    private final Random random = new Random();

    public Playground(Engine engine, Changes changes, Path folder) {
        this.engine = engine;
        this.changes = changes;
        this.folder = new PlaygroundFolder(folder.toAbsolutePath());
        this.session = sessionWith(FEW_ROWS);
        this.log = new TableLog(location());
    }

    public TableLocation location() {
        return folder.table();
    }

    public boolean exists() {
        return folder.hasTable();
    }

    /** A session in which the table is {@code orders}, and the lessons' targets {@code audit} and {@code mirror}. */
    public SqlSession newSession() {
        return sessionWith(Map.of());
    }

    private SqlSession sessionWith(Map<String, String> more) {
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.putAll(more);
        TableLocation audit = new TableLocation(folder.output(AUDIT));
        TableLocation mirror = new TableLocation(folder.output(MIRROR));
        return new SqlSession(engine, changes, Map.of(ORDERS, location(), AUDIT, audit, MIRROR, mirror), settings);
    }

    /** The session that runs the playground's and the lessons' statements. */
    public SqlSession session() {
        return session;
    }

    /** Where a lesson's tail writes. */
    public Destination destination(Destination.Kind kind, Schema schema) {
        return switch (kind) {
            case SCREEN -> Destination.SCREEN;
            case APPEND -> Destination.append(folder.output(AUDIT), false, 0);
            case MIRROR ->
                Destination.mirror(folder.output(MIRROR), schema.fields().subList(0, 1));
            case JSON_LINES -> Destination.jsonLines(folder.output(FILES));
        };
    }

    /** Creates the table with a short history unless it exists, and reports progress from 0 to 1. */
    public synchronized TableLocation create(Cancellation cancellation, DoubleConsumer progress) {
        if (exists()) {
            return location();
        }
        Random seeded = new Random(SEED);
        begin(new Orders(Orders.USUAL, List.of(), seeded).create(FIRST_ORDERS), cancellation);
        try {
            for (int i = 0; i < HISTORY.size(); i++) {
                progress.accept((i + 1.0) / (HISTORY.size() + 1));
                run(orders(seeded, cancellation).statement(HISTORY.get(i), log.refresh()), cancellation);
            }
            return location();
        } catch (RuntimeException e) {
            folder.clear();
            throw e;
        }
    }

    /** Deletes the table and what lessons made from it. */
    public synchronized void clear() {
        folder.mark();
        folder.clear();
        Stream.of(AUDIT, MIRROR, FILES).map(folder::output).forEach(LocalFiles::deleteTree);
    }

    public synchronized TableLocation reset(Cancellation cancellation, DoubleConsumer progress) {
        clear();
        return create(cancellation, progress);
    }

    /** Creates the table, which must not exist, by running a statement that creates {@code orders}. */
    public synchronized void begin(String create, Cancellation cancellation) {
        folder.mark();
        folder.clear();
        Path created = session.create(create, ORDERS, cancellation);
        Stream.of(created, location().path(), folder.output(AUDIT), folder.output(MIRROR))
                .forEach(path -> DeltaInternals.forget(engine.session(cancellation), new TableLocation(path)));
        folder.adopt(created);
    }

    /** Runs a script and returns it. */
    public synchronized String run(String script, Cancellation cancellation) {
        requireTable();
        Syntax.statements(script).forEach(statement -> session.execute(statement, cancellation));
        return script;
    }

    /** Applies an action and returns its SQL. */
    public synchronized String make(Move action) {
        return run(orders(random, new Cancellation()).statement(action, log.refresh()), new Cancellation());
    }

    /** Applies a random row-level action, and keeps the table small. */
    public synchronized String makeAny() {
        Orders orders = orders(random, new Cancellation());
        Move action = orders.rows().size() > ENOUGH_ORDERS
                ? Move.DELETE
                : Move.EVERYDAY.get(random.nextInt(Move.EVERYDAY.size()));
        return run(orders.statement(action, log.refresh()), new Cancellation());
    }

    public synchronized String make(RowEdit edit) {
        requireTable();
        if (!edit.target().isEmpty()) {
            long matching = session.query(
                    "SELECT 1 FROM orders WHERE " + edit.target(),
                    new Cancellation(),
                    found -> found.collectAsList().size());
            if (matching != 1) {
                throw Problem.of("problem.playground.row", matching, edit.target());
            }
        }
        return run(edit.statement(), new Cancellation());
    }

    private Orders orders(Random source, Cancellation cancellation) {
        requireTable();
        Orders.requireUsualColumns(log.refresh().table().schema());
        String select = "SELECT CAST(id AS BIGINT), status FROM orders WHERE id IS NOT NULL";
        List<Orders.Order> rows = session.query(select, cancellation, Dataset::collectAsList).stream()
                .map(row -> new Orders.Order(row.getLong(0), String.valueOf(row.get(1))))
                .sorted(Comparator.comparingLong(Orders.Order::id))
                .toList();
        return new Orders(log.refresh().table().schema(), rows, source);
    }

    private void requireTable() {
        if (!exists()) {
            throw Problem.of("problem.playground.gone", folder.path());
        }
    }
}
