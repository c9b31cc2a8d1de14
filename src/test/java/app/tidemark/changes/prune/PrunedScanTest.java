package app.tidemark.changes.prune;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.direct.DirectChangeReader;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.spark.SparkChangeReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.log.FeedFile;
import app.tidemark.log.FeedFileLister;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.storage.LocalPath;
import app.tidemark.testing.RandomConditions;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Conditions on a table with every type, many row groups and many pages. Spark's filter over all rows is the oracle. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PrunedScanTest {
    private static final Cancellation NEVER = new Cancellation();
    private static final String ROWS = """
            SELECT id, int(id / 200) AS part,
              IF(id % 11 = 0 OR id BETWEEN 30 AND 59, NULL, int(id / 7) - 20) AS small,
              CAST(id * 1.25 - 100 AS DECIMAL(9, 2)) AS price, CAST(id AS DECIMAL(28, 4)) + 1000000000000000000 AS huge,
              element_at(array(-0.0D, 0.0D, double('NaN'), NULL, double('-Infinity'), id / 3), int(least(id % 40, 5)) + 1) AS real,
              float(id / 10) AS single, id % 90 < 45 AS flag,
              concat(element_at(array('a', 'B', '\uFF5E', '\uD83D\uDE00', repeat('long', 20)), int(id / 45) % 5 + 1), id % 13) AS name,
              date_add(DATE '2018-10-01', int(id / 5)) AS day,
              timestamp_micros(1541200000000000 + id * 600000123) AS at,
              timestampadd(MICROSECOND, id * 1000500, TIMESTAMP_NTZ '2024-01-01 00:00:00') AS wall,
              IF(id % 17 = 0, NULL, named_struct('n', IF(id % 5 = 0, NULL, id * 2), 'in', named_struct('s', string(id)))) AS nested,
              IF(id % 4 = 0, NULL, transform(sequence(0, id % 3), i -> map(i, array(id)))) AS lists
            FROM range(0, 400, 1, 1)""";

    private TestTable table;
    private VersionRange all;
    private List<ChangeRow> rows;

    @BeforeAll
    void writeTable(@TempDir Path root) {
        table = new TestTable(root.resolve("t"));
        SparkSession spark = TestSpark.spark().newSession();
        Map.of("page.row.count.limit", 9, "page.size.row.check.min", 1, "block.row.count.limit", 70)
                .forEach((name, value) -> spark.conf().set("parquet." + name, value));
        String name = SqlQuoting.table(table.location());
        spark.sql("CREATE TABLE " + name + " USING delta PARTITIONED BY (part) TBLPROPERTIES ("
                + TestTable.MAPPED.replace(TestTable.FEED_ON, "'delta.enableDeletionVectors' = 'true'") + ") AS " + ROWS
                + " LIMIT 0");
        table.feed(true);
        spark.sql("INSERT INTO " + name + " " + ROWS);
        spark.sql("DELETE FROM " + name + " WHERE id % 29 = 3");
        spark.sql("UPDATE " + name + " SET small = small + 1 WHERE id % 3 = 0");
        all = new VersionRange(1, table.latest());
        rows = table.readBySpark(all);
    }

    private List<ChangeRow> read(String sql, boolean direct) {
        Timeline timeline = table.timeline();
        WhereClause where = TestSpark.ENGINE.whereClause(sql, timeline.columns(all));
        assertThat(where.needsSpark()).as("%s needs Spark", sql).isFalse();
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            VersionReader reader = new VersionReader(TestSpark.ENGINE, timeline, store, NEVER);
            ChangeReader chosen = direct
                    ? new DirectChangeReader(store, DirectChangeReader.EVERY_ROW, NEVER)
                    : new SparkChangeReader(TestSpark.ENGINE, table.location(), store, NEVER);
            return ReadSplit.plan(timeline, all, commit -> true).stream()
                    .flatMap(split -> reader.requests(split, FileFilter.ALL, where, ScanRequest.ALL_COLUMNS).stream())
                    .flatMap(request -> chosen.read(request).orElseThrow().stream())
                    .flatMap(commit -> commit.stream(store))
                    .map(StoredRow::decode)
                    .toList();
        }
    }

    private static String identity(ChangeRow row) {
        return row.version() + " " + row.kind().word() + " " + row.values().get(0);
    }

    @Test
    void bothReadersGiveExactlyTheRowsThatSparksFilterPasses() {
        RandomConditions random = new RandomConditions(
                new Random(Long.getLong("seed", 1)), table.timeline().table().schema(), rows);
        List<String> conditions = Stream.generate(() -> random.next(true))
                .limit(Integer.getInteger("conditions", 300))
                .toList();
        Map<String, Row> verdicts = TestSpark.spark()
                .read()
                .format("delta")
                .option("readChangeFeed", true)
                .option("startingVersion", 1)
                .load(table.path().toString())
                .localCheckpoint()
                .selectExpr(Stream.concat(
                                conditions.stream(), Stream.of("concat_ws(' ', _commit_version, _change_type, id)"))
                        .toArray(String[]::new))
                .collectAsList()
                .stream()
                .collect(Collectors.toMap(row -> row.getString(conditions.size()), row -> row));
        assertThat(verdicts).hasSameSizeAs(rows);
        int selective = 0;
        for (int i = 0; i < conditions.size(); i++) {
            int column = i;
            List<ChangeRow> expected = rows.stream()
                    .filter(row ->
                            Boolean.TRUE.equals(verdicts.get(identity(row)).get(column)))
                    .toList();
            for (boolean direct : i % 10 == 0 ? List.of(true, false) : List.of(true)) {
                List<ChangeRow> found = read(conditions.get(i), direct);
                assertThat(found.stream().map(PrunedScanTest::identity).toList())
                        .as("%s, direct: %s", conditions.get(i), direct)
                        .isEqualTo(
                                expected.stream().map(PrunedScanTest::identity).toList());
                assertThat(found).isEqualTo(expected);
            }
            selective += !expected.isEmpty() && expected.size() < rows.size() ? 1 : 0;
        }
        assertThat(selective).isGreaterThan(conditions.size() / 2);
    }

    @Test
    void whatIsRuledOutIsNeverRead(@TempDir Path root) throws IOException {
        TestTable copy = table.copyTo(root.resolve("copy"));
        for (FeedFile file : new FeedFileLister(copy.timeline(), ZoneOffset.UTC, NEVER)
                .changes(copy.timeline().at(2), FileFilter.ALL)) {
            Path path = file.path().local().orElseThrow();
            if (file.partitionValues().containsValue("0")) {
                Files.writeString(path, "not Parquet");
            } else {
                damageAllBut(path, 1, 2);
            }
        }
        // The file starts at id 200, so the third page of its second row group holds 288 to 296.
        for (String sql :
                List.of("id = 290", "part = 1 AND nested.n = 582 AND abs(id) > 0", "day = '2018-11-28' AND id < 291")) {
            for (ViewKind view : ViewKind.values()) {
                List<String> found = new ArrayList<>();
                ChangeQuery query = new ChangeQuery(
                        view,
                        List.of(copy.column("id").id()),
                        new ChangeFilter(Set.of(), "", "", sql),
                        Optional.empty(),
                        false);
                TestSpark.CHANGES.load(
                        new RangeLoader.Selection(copy.timeline(), VersionRange.of(2), false),
                        query,
                        NEVER,
                        RangeLoader.Listener.NONE,
                        list -> found.addAll(TestTable.texts(list)));
                assertThat(found)
                        .as("%s, %s", sql, view)
                        .singleElement()
                        .asString()
                        .containsPattern(" 29[01],1,");
            }
        }
    }

    @Test
    void theSizeLimitCountsWhatIsLeftAfterPruning(@TempDir Path root) {
        TestTable huge = table.copyTo(root.resolve("huge")).editCommit(2, action -> {
            if (action.get("add") instanceof ObjectNode add) {
                add.put("size", 30L << 30);
            }
        });
        List<Long> announced = new ArrayList<>();
        RangeLoader.Listener listener = new RangeLoader.Listener() {
            @Override
            public void onProgress(double fraction) {}

            @Override
            public void onLongRead(long bytes) {
                announced.add(bytes);
            }
        };
        Consumer<String> load = sql -> TestSpark.CHANGES.load(
                new RangeLoader.Selection(huge.timeline(), VersionRange.of(2), false),
                new ChangeQuery(
                        ViewKind.RAW, List.of(), new ChangeFilter(Set.of(), "", "", sql), Optional.empty(), false),
                NEVER,
                listener,
                list -> assertThat(list.rows()).isEqualTo(1));
        assertThat(assertProblem("problem.range.large", () -> load.accept("")).fullMessage())
                .contains("60", "add a condition");
        assertThat(assertProblem("problem.range.large", () -> load.accept("part = 1"))
                        .summary())
                .contains("30");
        load.accept("id = 290");
        assertThat(announced).as("one row group of 70 rows, in a file of 200").containsExactly((30L << 30) * 70 / 200);
    }

    /** Overwrites every data page of a file with zeros, except one page of each column. */
    private static void damageAllBut(Path path, int keptGroup, int keptPage) throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        try (ParquetFile file = new ParquetFile(new LocalPath(path), 0)) {
            for (int group = 0; group < file.rowGroups().size(); group++) {
                for (ColumnChunkMetaData column : file.rowGroups().get(group).getColumns()) {
                    OffsetIndex pages = file.offsetIndex(column).orElseThrow();
                    for (int page = 0; page < pages.getPageCount(); page++) {
                        int start = (int) pages.getOffset(page);
                        if (group != keptGroup || page != keptPage) {
                            Arrays.fill(bytes, start, start + pages.getCompressedPageSize(page), (byte) 0);
                        }
                    }
                }
            }
        }
        Files.write(path, bytes);
    }
}
