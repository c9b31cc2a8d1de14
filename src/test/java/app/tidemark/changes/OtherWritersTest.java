package app.tidemark.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.changes.direct.DirectChangeReader;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionSpec;
import app.tidemark.model.ViewKind;
import app.tidemark.settings.EngineSettings;
import app.tidemark.storage.LocalFiles;
import app.tidemark.stream.TailRequest;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Logs as other writers leave them, made by editing copies of one table that Spark wrote. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OtherWritersTest {
    private static final List<String> FEED = List.of(
            "1 insert 1,a+b",
            "1 insert 2,100%",
            "1 insert 3,100%",
            "2 delete 1,a+b",
            "3 update_preimage 2,100%",
            "3 update_postimage 12,100%",
            "4 delete 12,100%",
            "4 delete 3,100%");

    private TestTable original;
    private Path root;
    private InProcessCli cli;

    @BeforeAll
    void writeATable(@TempDir Path folder) {
        root = folder;
        cli = new InProcessCli(root);
        original = TestTable.create(
                        root.resolve("original"),
                        "id INT, part STRING",
                        "part",
                        TestTable.FEED_ON + ", delta.checkpointInterval = 3")
                .insert("(1, 'a+b'), (2, '100%'), (3, '100%')")
                .sql(
                        "DELETE FROM $T WHERE part = 'a+b'",
                        "UPDATE $T SET id = 12 WHERE id = 2",
                        "DELETE FROM $T WHERE part = '100%'");
    }

    private TestTable copy() {
        return original.copyTo(root.resolve("a+b 100% %20 " + UUID.randomUUID()));
    }

    /** By the direct reader, by Spark and by a tail. */
    private void assertReadsWhole(TestTable table, long from) {
        List<String> expected =
                FEED.stream().filter(row -> row.charAt(0) - '0' >= from).toList();
        assertThat(table.listChanges(ViewKind.RAW, from, 4)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(table.readBySpark(new VersionRange(from, 4)))
                .extracting(TestTable::text)
                .containsExactlyInAnyOrderElementsOf(expected);
        InProcessCli.Result tail =
                cli.runOnTable(table.path(), "tail", "--from", String.valueOf(from), "--until-caught-up");
        assertThat(tail.status()).as(tail.err()).isZero();
        assertThat(tail.out())
                .isEqualTo(cli.runOnTable(table.path(), "changes", "--from", String.valueOf(from))
                        .out());
    }

    @Test
    void aBareRemoveTakesItsPartitionFromTheAddOrFromACheckpoint() {
        assertReadsWhole(copy().withBareRemoves(2).withBareRemoves(4), 0);
        assertReadsWhole(copy().withBareRemoves(4).cleanLogBefore(3), 4);
    }

    @Test
    void aMetricMayBeAnObjectAndAStringMayBeVeryLong() {
        TestTable table = copy().editCommit(2, action -> {
                    if (action.get("commitInfo") instanceof ObjectNode info) {
                        info.withObjectProperty("operationMetrics")
                                .putObject("filesAdded")
                                .put("avg", 1.5);
                    }
                })
                .editCommit(4, action -> {
                    if (action.get("commitInfo") instanceof ObjectNode info) {
                        info.put("userMetadata", "x".repeat(21_000_000));
                    }
                });
        assertReadsWhole(table, 0);
        assertThat(cli.runOnTable(table.path(), "history").out().get(2)).contains("avg");
    }

    @Test
    void aPercentSignThatTheWriterDidNotEscapeIsPartOfTheName() {
        TestTable table = copy();
        for (long version = 1; version <= 4; version++) {
            table = table.editCommit(
                    version,
                    action -> action.findParents("path")
                            .forEach(file -> ((ObjectNode) file)
                                    .put("path", file.get("path").asText().replace("100%2525", "100%"))));
        }
        for (Path folder : List.of(table.path(), table.path().resolve("_change_data"))) {
            assertThat(folder.resolve("part=100%25")
                            .toFile()
                            .renameTo(folder.resolve("part=100%").toFile()))
                    .isTrue();
        }
        assertThat(table.listChanges(ViewKind.RAW, 0, 4)).containsExactlyInAnyOrderElementsOf(FEED);
    }

    @Test
    void aCheckpointThatLacksAPartIsIgnored() throws IOException {
        TestTable table = copy().cleanLogBefore(3);
        for (long version : List.of(2, 9)) {
            Files.copy(
                    table.logFile(3, ".checkpoint.parquet"),
                    table.logFile(version, ".checkpoint.0000000001.0000000002.parquet"));
        }
        assertThat(table.timeline().versions()).isEqualTo(new VersionRange(3, 4));
        assertThat(table.listChanges(ViewKind.RAW, 3, 4)).containsExactlyInAnyOrderElementsOf(FEED.subList(4, 8));
    }

    @Test
    void aTruncatedNewestCommitLeavesTheEarlierVersionsReadableAndIsNeverSkippedByATail() throws IOException {
        TestTable table = copy();
        String whole = Files.readString(table.commitFile(4));
        Files.writeString(table.commitFile(4), whole.substring(0, whole.length() - 40));
        assertThat(cli.runOnTable(table.path(), "changes", "--to", "3").status())
                .isZero();
        for (String verb : List.of("changes", "history")) {
            InProcessCli.Result result = cli.runOnTable(table.path(), verb);
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.out()).hasSize(verb.equals("changes") ? 6 : 5);
            assertThat(result.err()).contains("version 4 is corrupt");
        }
        try (TableRows rows = TestSpark.CHANGES.rowsAt(table.timeline(), 3, "id > 3", new Cancellation())) {
            assertThat(TestTable.texts(rows.list("", Optional.empty(), new Cancellation())))
                    .containsExactly("3 insert 12,100%");
        }
        assertThat(cli.run("feed", table.path().toString(), "off", "--yes").status())
                .isEqualTo(1);
        TailRecorder recorder = new TailRecorder();
        try (TailManager tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"))) {
            tails.open(
                            new TailRequest<>(
                                    table.log(),
                                    Optional.of(new TailStart.At(VersionSpec.EARLIEST)),
                                    Destination.SCREEN,
                                    TailSettings.DEFAULT.withTrigger(100),
                                    new TailRequest.CheckpointLocation.Temporary()),
                            recorder)
                    .catchUp();
            assertThat(recorder.await(TailStatus.Phase.RETRYING)
                            .problem()
                            .orElseThrow()
                            .code()
                            .messageKey())
                    .isEqualTo("problem.log.corrupt");
            assertThat(recorder.rows()).hasSize(6);
            Files.writeString(table.commitFile(4), whole);
            recorder.await(TailStatus.Phase.STOPPED);
        }
        assertThat(recorder.rows()).containsExactlyInAnyOrderElementsOf(FEED);
    }

    @Test
    void metricsThatDisagreeWithTheFeedAreNamed() {
        TestTable table = copy().editCommit(
                        3,
                        action -> action.findParents("numUpdatedRows")
                                .forEach(metrics -> ((ObjectNode) metrics).put("numUpdatedRows", "7")));
        for (InProcessCli.Result result : List.of(
                cli.runOnTable(table.path(), "changes"),
                cli.runOnTable(table.path(), "changes", "--view", "net"),
                cli.runOnTable(table.path(), "tail", "--from", "3", "--until-caught-up"))) {
            assertThat(result.err())
                    .containsOnlyOnce("is inconsistent")
                    .contains("Version 3", "7 preimage", "1 preimage");
        }
    }

    @Test
    void aFeedWhoseFeatureIsMissingIsOffAndItsVersionsAreReconstructed() {
        TestTable table = copy().editCommit(0, action -> {
            if (action.get("protocol") instanceof ObjectNode protocol) {
                protocol.putArray("writerFeatures").add("appendOnly").add("invariants");
            }
        });
        LongStream.rangeClosed(1, 4).forEach(version -> LocalFiles.deleteTree(table.logFile(version, ".crc")));
        Stream.of(table.logFile(3, ".checkpoint.parquet"), table.logFolder().resolve("_last_checkpoint"))
                .forEach(LocalFiles::deleteTree);
        assertThat(table.listChanges(VersionRange.of(3), ChangeQuery.of(ViewKind.RAW), true, TestTable::texts))
                .containsExactly("3 delete 2,100%", "3 insert 12,100%");
        InProcessCli.Result result = cli.run("feed", table.path().toString(), "on", "--yes");
        assertThat(result.err()).contains("lacks the changeDataFeed feature");
    }

    @Test
    void anUnknownChangeTypeIsNamedWithItsVersionAndFile() throws IOException {
        TestTable table = copy();
        Path file =
                table.log().filesOf(3).changeFiles().iterator().next().local().orElseThrow();
        Path other = root.resolve("other-change-file");
        table.query("SELECT 1 AS id, 'upsert' AS _change_type").write().parquet(other.toString());
        String written = LocalFiles.namesIn(other).stream()
                .filter(name -> name.endsWith(".parquet"))
                .findFirst()
                .orElseThrow();
        long size = Files.size(Files.copy(other.resolve(written), file, StandardCopyOption.REPLACE_EXISTING));
        TestTable edited = table.editCommit(3, action -> {
            if (action.get("cdc") instanceof ObjectNode cdc) {
                cdc.put("size", size);
            }
        });
        for (ThrowingCallable read : List.<ThrowingCallable>of(
                () -> edited.listChanges(ViewKind.RAW, 0, 4), () -> edited.readBySpark(new VersionRange(0, 4)))) {
            TidemarkException problem = ExceptionTranslator.translate(catchThrowableOfType(Exception.class, read));
            assertThat(problem.summary())
                    .contains("Version 3", "upsert", file.getFileName().toString());
            assertThat(problem.isTransient()).isFalse();
        }
    }

    @Test
    void aTimestampPartitionWithoutAZoneIsReadInItsWritersZone() {
        TestTable spark = TestTable.create(root.resolve("hours"), "id INT, hour TIMESTAMP", "hour", TestTable.FEED_ON)
                .insert("(1, TIMESTAMP '2025-03-01 23:00:00Z')")
                .insert("(2, TIMESTAMP '2025-03-01 23:00:00Z')")
                .insert("(3, TIMESTAMP '2025-03-01 23:00:00Z')")
                .sql("DELETE FROM $T");
        // Version 1 is delta-rs's, 2 an older delta-rs's and 3 Spark's conversion from Iceberg. Spark's DELETE copies
        // their values.
        Map<String, String> spelt = new HashMap<>();
        TestTable table = spark;
        for (int version = 1; version <= 4; version++) {
            String value =
                    "2025-03-01 23:00:00" + List.of(".000000", "", ".0", "").get(version - 1);
            String writer = version <= 2 ? "delta-rs:py-1.5.0" : "Apache-Spark/3.3.1";
            table = table.editCommit(version, action -> {
                action.findParents("engineInfo").forEach(info -> ((ObjectNode) info).put("engineInfo", writer));
                action.findParents("partitionValues")
                        .forEach(file -> ((ObjectNode) file.get("partitionValues"))
                                .put(
                                        "hour",
                                        spelt.computeIfAbsent(file.get("path").asText(), path -> value)));
            });
        }
        Function<ZoneId, List<String>> rows = zone -> List.of(
                "1,2025-03-01T23:00:00Z",
                "2,2025-03-01T23:00:00Z",
                "3," + LocalDateTime.parse("2025-03-01T23:00").atZone(zone).toInstant());
        List<String> here = rows.apply(ZoneId.systemDefault());
        List<String> feed = IntStream.range(0, 3)
                .boxed()
                .flatMap(i -> Stream.of(i + 1 + " insert " + here.get(i), "4 delete " + here.get(i)))
                .toList();
        assertThat(table.listChanges(ViewKind.RAW, 0, 4)).containsExactlyInAnyOrderElementsOf(feed);
        assertThat(table.readBySpark(new VersionRange(0, 4)))
                .extracting(TestTable::text)
                .containsExactlyInAnyOrderElementsOf(feed);
        try (TableRows data = TestSpark.CHANGES.rowsAt(
                table.timeline(), 3, "hour = '2025-03-01 23:00:00Z' AND id < 3", new Cancellation())) {
            assertThat(TestTable.texts(data.list("", Optional.empty(), new Cancellation())))
                    .containsExactlyInAnyOrder("3 insert " + here.get(0), "3 insert " + here.get(1));
        }
        try (SparkEngine tokyo = TestSpark.engine(Map.of());
                RowStore store = new RowStore(TestSpark.SCRATCH)) {
            tokyo.useSettings(new EngineSettings("", 0, 0, Map.of("spark.sql.session.timeZone", "Asia/Tokyo")));
            CommitRows block = new VersionReader(tokyo, table.timeline(), store, new Cancellation())
                    .readWithoutSpark(VersionRange.of(4), DirectChangeReader.EVERY_ROW)
                    .orElseThrow()
                    .get(0);
            assertThat(block.refs())
                    .extracting(entry ->
                            TestTable.cells(store.cursor().at(entry.latest()).decode()))
                    .containsExactlyInAnyOrderElementsOf(rows.apply(ZoneId.of("Asia/Tokyo")));
        }
    }

    @Test
    void aChangeFileMayBeOutsideItsUsualFolderAndBothReadersKeepItsOrder() throws IOException {
        TestTable table = TestTable.create(root.resolve("moved"), "id INT")
                .insert("1, 2, 3")
                .sql(
                        "MERGE INTO $T t USING (SELECT * FROM range(1, 4, 1, 1)) s ON t.id = s.id WHEN MATCHED AND s.id = 2 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 9");
        Files.move(table.path().resolve("_change_data"), table.path().resolve("elsewhere"));
        TestTable moved = table.editCommit(2, action -> {
            if (action.get("cdc") instanceof ObjectNode cdc) {
                cdc.put("path", cdc.get("path").asText().replace("_change_data", "elsewhere"));
            }
        });
        assertThat(moved.readBySpark(VersionRange.of(2)))
                .extracting(TestTable::text)
                .hasSize(5)
                .isEqualTo(moved.listChanges(ViewKind.RAW, 2, 2));
    }

    @Test
    void aDecimalStoredWithMoreDigitsThanItsColumnIsReadIfItsValuesFit(@TempDir Path folder) {
        TestTable table = TestTable.create(folder.resolve("t"), "amount DECIMAL(22, 2)")
                .insert("(-99999999.99), (0), (NULL)")
                .insert("(100000000)")
                .editCommit(0, action -> {
                    if (action.get("metaData") instanceof ObjectNode metadata) {
                        metadata.put(
                                "schemaString",
                                metadata.get("schemaString").asText().replace("(22,", "(10,"));
                    }
                });
        assertThat(table.listChanges(ViewKind.RAW, 1, 1))
                .containsExactly("1 insert -99999999.99", "1 insert 0.00", "1 insert null");
        assertThat(new InProcessCli(folder)
                        .runOnTable(table.path(), "changes", "--from", "2")
                        .err())
                .contains("cannot be read");
    }
}
