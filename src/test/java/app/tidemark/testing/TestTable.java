package app.tidemark.testing;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.DeltaInternals;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.log.TableLog;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableRef;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A real Delta table, written by Spark. Rows are compared as text such as {@code 2 insert 7,paid}. */
public final class TestTable {
    public static final String FEED_ON = "'delta.enableChangeDataFeed' = 'true'";
    public static final String MAPPED = FEED_ON + ", 'delta.columnMapping.mode' = 'name'";

    private final TableRef location;
    private final TableLog log;

    public TestTable(Path folder) {
        this(TableRef.local(LocalFiles.realPath(folder)));
    }

    public TestTable(TableRef location) {
        this.location = location;
        log = new TableLog(location);
    }

    public static TestTable create(Path folder, String columns) {
        return create(folder, columns, "", FEED_ON);
    }

    public static TestTable create(Path folder, String columns, String partitionedBy, String properties) {
        return new TestTable(folder)
                .sql("CREATE TABLE $T (" + columns + ") USING delta"
                        + (partitionedBy.isEmpty() ? "" : " PARTITIONED BY (" + partitionedBy + ")")
                        + (properties.isEmpty() ? "" : " TBLPROPERTIES (" + properties + ")"));
    }

    /** Runs statements in which {@code $T} is this table. */
    public TestTable sql(String... statements) {
        Stream.of(statements).forEach(this::query);
        return this;
    }

    public Dataset<Row> query(String statement) {
        return TestSpark.spark().sql(statement.replace("$T", SqlQuoting.table(location)));
    }

    /** Inserts rows as one file. */
    public TestTable insert(String values) {
        return sql("INSERT INTO $T SELECT /*+ COALESCE(1) */ * FROM VALUES " + values);
    }

    public TestTable feed(boolean on) {
        return sql("ALTER TABLE $T SET TBLPROPERTIES ('delta.enableChangeDataFeed' = '" + on + "')");
    }

    /** Removes every file that the latest version does not need. */
    public TestTable vacuum() {
        TestSpark.spark().conf().set("spark.databricks.delta.retentionDurationCheck.enabled", false);
        return sql("VACUUM $T RETAIN 0 HOURS");
    }

    public TableRef location() {
        return location;
    }

    public Path path() {
        return location.path().local().orElseThrow();
    }

    public Path logFolder() {
        return path().resolve(TableRef.LOG_FOLDER);
    }

    public Path commitFile(long version) {
        return location.commitFile(version).local().orElseThrow();
    }

    public Path logFile(long version, String extension) {
        return location.logFile(version, extension).local().orElseThrow();
    }

    public TableLog log() {
        return log;
    }

    public Timeline timeline() {
        return log.refresh();
    }

    public long latest() {
        return timeline().latest().version();
    }

    public Field column(String name) {
        return timeline().table().schema().named(name).orElseThrow();
    }

    public List<String> rows() {
        return query("SELECT * FROM $T").collectAsList().stream()
                .map(row -> row.mkString(","))
                .toList();
    }

    /** The feed as Spark's own public reader gives it. */
    public List<String> sparkFeed(long from, long to) {
        return asFeed(TestSpark.spark()
                .read()
                .format("delta")
                .option("readChangeFeed", true)
                .option("startingVersion", from)
                .option("endingVersion", to)
                .load(location.path().toHadoopString()));
    }

    /** Rows that have the feed's columns, from anywhere. Other columns that start with an underscore are left out. */
    public static List<String> asFeed(Dataset<Row> rows) {
        List<String> own =
                Stream.of(rows.columns()).filter(name -> !name.startsWith("_")).toList();
        return rows.collectAsList().stream()
                .map(row -> row.getAs("_commit_version") + " " + row.getAs("_change_type") + " "
                        + own.stream()
                                .map(name -> Objects.toString(row.<Object>getAs(name)))
                                .collect(joining(",")))
                .toList();
    }

    public static String text(Line line) {
        if (line instanceof Change change) {
            return change.version() + " " + change.operation().label() + " "
                    + Stream.of(change.before(), change.after())
                            .filter(Objects::nonNull)
                            .map(TestTable::cells)
                            .collect(joining(" > "));
        }
        return line instanceof ChangeRow row
                ? row.version() + " " + row.kind().word() + " " + cells(row)
                : line.getClass().getSimpleName();
    }

    public static String cells(ChangeRow row) {
        return row.values().stream().map(String::valueOf).collect(joining(","));
    }

    /** What Tidemark lists for a range. */
    public <T> T listChanges(VersionRange range, ChangeQuery query, boolean reconstruct, Function<ChangeList, T> use) {
        RangeLoader.Selection selection = new RangeLoader.Selection(log.verify(range), range, reconstruct);
        try (RangeLoader loader = TestSpark.CHANGES.newLoader()) {
            return use.apply(loader.load(selection, query, new Cancellation(), RangeLoader.Listener.NONE));
        }
    }

    public List<String> listChanges(ViewKind view, long from, long to) {
        return listChanges(new VersionRange(from, to), ChangeQuery.of(view), false, TestTable::texts);
    }

    /** The rows of a range, read through Spark instead of the direct reader, as on a cluster. */
    public List<ChangeRow> readBySpark(VersionRange range) {
        List<ChangeRow> rows = new ArrayList<>();
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            VersionReader reader =
                    new VersionReader(TestSpark.ENGINE, timeline(), store, new Cancellation()).withSparkOnly();
            for (ReadSplit span : ReadSplit.plan(timeline(), range, commit -> true)) {
                for (CommitRows block : reader.read(span)) {
                    block.refs()
                            .forEach(entry ->
                                    rows.add(store.cursor().at(entry.latest()).decode()));
                }
            }
        }
        return rows;
    }

    public static List<String> texts(ChangeList list) {
        List<String> texts = new ArrayList<>();
        list.forEachRow(new Cancellation(), change -> texts.add(text(change.decode())));
        return texts;
    }

    /** A folder's files as a writer would make them appear: the data, and then the log from its start. */
    public static List<Path> inWritingOrder(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .sorted(Comparator.comparing((Path file) -> file.getParent().endsWith(TableRef.LOG_FOLDER))
                            .thenComparing(file -> file))
                    .toList();
        }
    }

    /** A copy of the table as it is, with its files' times. */
    public TestTable copyTo(Path folder) {
        try {
            FileUtils.copyDirectory(path().toFile(), folder.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new TestTable(folder);
    }

    /** Rewrites each action of a commit, to imitate another writer. */
    public TestTable editCommit(long version, Consumer<ObjectNode> edit) {
        ObjectMapper json = new ObjectMapper();
        Path file = commitFile(version);
        try {
            FileTime written = Files.getLastModifiedTime(file);
            List<String> lines = new ArrayList<>();
            for (String line : Files.readAllLines(file)) {
                ObjectNode action = (ObjectNode) json.readTree(line);
                edit.accept(action);
                lines.add(action.toString());
            }
            Files.setLastModifiedTime(Files.write(file, lines), written);
            Files.deleteIfExists(logFile(version, ".crc"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        DeltaInternals.invalidate(TestSpark.spark(), location);
        return new TestTable(path());
    }

    /** Strips the size and partition values from a commit's remove actions, as Trino writes them. */
    public TestTable withBareRemoves(long version) {
        return editCommit(version, action -> {
            if (action.get("remove") instanceof ObjectNode remove) {
                remove.retain("path", "dataChange", "deletionTimestamp", "deletionVector");
            }
        });
    }

    /** Deletes the log's files before a version, and every .crc file, so that only a checkpoint holds the earlier state. */
    public TestTable cleanLogBefore(long version) {
        for (String name : LocalFiles.namesIn(logFolder())) {
            if (name.matches("\\d{20}\\..*")
                    && (name.endsWith(".crc") || Long.parseLong(name.substring(0, 20)) < version)) {
                LocalFiles.deleteTree(logFolder().resolve(name));
            }
        }
        DeltaInternals.invalidate(TestSpark.spark(), location);
        return this;
    }

    /** Every file's size and time, to show that reading changed nothing. */
    public Map<Path, String> files() throws IOException {
        try (Stream<Path> all = Files.walk(path())) {
            return all.collect(Collectors.toMap(
                    file -> file,
                    file -> file.toFile().length() + "@" + file.toFile().lastModified()));
        }
    }
}
