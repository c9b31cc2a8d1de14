package app.tidemark.stream;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.stream.sink.MirrorComparison;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Order(TestOrder.LONG_RUNNING)
class SinkTest extends TailFixture {

    private TestTable target() {
        return new TestTable(root.resolve("target"));
    }

    private List<String> audited() {
        return TestTable.asFeed(target().query("SELECT * FROM $T"));
    }

    private Destination mirror(TestTable source) {
        return Destination.mirror(new LocalPath(target().path()), List.of(source.column("id")));
    }

    @Test
    void anAuditLogHoldsEveryChangeOnceThoughABatchIsCutShortAndTheSlidersMove() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT")
                .insert("7, 7, 7, 1, 2, 3")
                .sql("UPDATE $T SET id = 8 WHERE id = 7");
        Destination audit = Destination.append(new LocalPath(target().path()), false, 1);
        AtomicReference<Tail> running = new AtomicReference<>();
        recorder = new TailRecorder() {
            @Override
            public void reached(DeliveryStep step) {
                if (step == DeliveryStep.PART_WRITTEN) {
                    running.get().stop();
                }
            }
        };
        Tail first = open(table, from(0), FAST.withSubBatchRows(2), audit);
        running.set(first);
        first.run();
        first.ended().join();
        assertThat(first.state().pending()).as("the batch was cut short").isNotNull();

        recorder.catchUp(open(table, null, FAST.withSubBatchRows(5).withMaxFiles(1), audit));
        assertThat(audited()).containsExactlyInAnyOrderElementsOf(table.sparkFeed(0, 2));
        assertThat(target().query("SELECT * FROM $T WHERE _batch_id = 0 AND _processed_at >= _commit_timestamp")
                        .count())
                .isEqualTo(12);
        assertThat(target().timeline().latest().operation()).isEqualTo("OPTIMIZE");
    }

    @Test
    void anAuditLogTakesNewColumnsOnlyWithMergeSchema() {
        TestTable table = TestTable.create(
                        root.resolve("t"), "id INT", "", TestTable.MAPPED + ", 'delta.enableTypeWidening' = 'true'")
                .insert("1")
                .sql("ALTER TABLE $T ADD COLUMN `full name` STRING", "ALTER TABLE $T ALTER COLUMN id TYPE BIGINT")
                .insert("(5000000000, 'b')");
        Tail strict = open(table, from(0), FAST, Destination.append(new LocalPath(target().path()), false, 0));
        strict.run();
        assertThat(recorder.await(TailStatus.Phase.HALTED)
                        .problem()
                        .orElseThrow()
                        .code()
                        .messageKey())
                .isEqualTo("problem.target.schema");
        strict.stop();
        strict.ended().join();
        recorder.catchUp(open(table, null, FAST, Destination.append(new LocalPath(target().path()), true, 0)));
        assertThat(audited()).containsExactlyInAnyOrder("1 insert 1,null", "4 insert 5000000000,b");
    }

    @Test
    void aMirrorSurvivesShiftedKeysAndAnOverwriteCutAcrossBatches() {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT, v STRING")
                .insert("(1, 'a'), (2, 'b'), (3, 'c'), (NULL, 'n')")
                .sql(
                        "UPDATE $T SET id = id + 1, v = upper(v)",
                        "INSERT OVERWRITE $T SELECT id, IF(id = 2, 'A', 'x') FROM range(1, 4, 1, 3)",
                        "DELETE FROM $T WHERE id = 1");
        Tail tail = open(table, from(0), FAST.withMaxFiles(2).withSubBatchRows(2), mirror(table));
        recorder.catchUp(tail);
        assertThat(recorder.batches())
                .as("the overwrite was cut")
                .anyMatch(batch -> batch.to() instanceof DeltaOffset end && end.version() == 3 && end.index() > 0);
        assertThat(target().rows()).containsExactlyInAnyOrder("2,A", "3,x");
        assertThat(tails.verify(tail.state(), new Cancellation())).isEqualTo(new MirrorComparison(4, 2, 0, 0, true));

        target().sql("UPDATE $T SET v = 'tampered' WHERE id = 2").insert("(3, 'x')");
        assertThat(tails.verify(tail.state(), new Cancellation())).isEqualTo(new MirrorComparison(4, 2, 1, 2, true));
    }

    @Tag("slow")
    @Test
    void aMirrorOfARandomHistoryEqualsItsSource() {
        RandomHistory history = new RandomHistory(root.resolve("t"), 31, true, true, false);
        Tail tail = open(history.table(), TailStart.NOW, FAST.withMaxFiles(5), mirror(history.table()));
        tail.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        history.write(7);
        recorder.catchUp(tail);
        assertThat(target().rows())
                .containsExactlyInAnyOrderElementsOf(history.table().rows());
    }

    @Test
    void aMirrorFollowsASchemaChangeAndHaltsAtADuplicateKey() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, nick STRING", "", TestTable.MAPPED)
                .insert("(1, 'a')");
        Tail tail = open(table, from(0), FAST, mirror(table));
        tail.run();
        eventually(() -> assertThat(recorder.batches()).isNotEmpty());
        table.sql("ALTER TABLE $T RENAME COLUMN id TO `the key`").insert("(2, 'b')");
        eventually(() -> assertThat(tail.state().position()).isEqualTo(DeltaOffset.before(4)));
        assertThat(tail.verify(new Cancellation())).isEqualTo(new MirrorComparison(3, 2, 0, 0, true));

        table.insert("(2, 'twin')");
        assertThat(recorder.await(TailStatus.Phase.HALTED)
                        .problem()
                        .orElseThrow()
                        .code()
                        .messageKey())
                .isEqualTo("problem.mirror.duplicate");
        assertThat(target().rows()).containsExactlyInAnyOrder("1,a", "2,b");
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "MIRROR"})
    void aSinkThatWritesStopsAtAGapUntilItIsToldToGoOn(Destination.Kind kind) {
        TestTable table = TestTable.create(root.resolve("t"), "id INT")
                .insert("1")
                .feed(false)
                .insert("2")
                .feed(true)
                .insert("3");
        Tail tail = open(
                table,
                from(0),
                FAST,
                kind == Destination.Kind.MIRROR
                        ? mirror(table)
                        : Destination.append(new LocalPath(target().path()), false, 0));
        tail.run();
        assertThat(recorder.await(TailStatus.Phase.HALTED)
                        .problem()
                        .orElseThrow()
                        .remedy())
                .contains(new TidemarkException.SkipGap(3));
        assertThat(target().rows()).hasSize(1);
        tail.allowGapsUpTo(3);
        recorder.catchUp(tail);
        assertThat(target().query("SELECT id FROM $T").collectAsList())
                .extracting(row -> row.getInt(0))
                .containsExactlyInAnyOrderElementsOf(
                        kind == Destination.Kind.MIRROR ? List.of(1, 2, 3) : List.of(1, 3));
    }

    @Test
    void theForeachWriterWritesEveryRowAndNothingFromAVersionWithTheFeedOff() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, day DATE")
                .insert("(1, DATE'2024-02-29'), (2, NULL), (3, NULL)")
                .sql("UPDATE $T SET id = 9 WHERE id = 3");
        Tail tail = open(
                table, from(0), FAST.withSubBatchRows(2), Destination.jsonLines(new LocalPath(root.resolve("out"))));
        tail.allowGapsUpTo(Long.MAX_VALUE);
        tail.run();
        eventually(() -> assertThat(recorder.rows()).hasSize(5));
        table.insert("(4, NULL)").feed(false).insert("(5, NULL)").feed(true).insert("(6, NULL)");
        recorder.catchUp(tail);
        Set<String> written = new HashSet<>();
        for (String name : LocalFiles.namesIn(root.resolve("out"))) {
            for (String line : Files.readAllLines(root.resolve("out").resolve(name))) {
                JsonNode row = new ObjectMapper().readTree(line);
                written.add(row.get("_commit_version") + " "
                        + row.get("_change_type").asText() + " " + row.get("id") + ","
                        + row.get("day").asText());
            }
        }
        assertThat(written)
                .hasSize(7)
                .containsExactlyInAnyOrderElementsOf(recorder.rows())
                .contains("1 insert 1,2024-02-29");
    }

    @Test
    void aDestinationThatWouldLoseOrCorruptRowsIsRefusedBeforeAnythingIsWritten() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT").insert("1");
        TestTable full = TestTable.create(root.resolve("full"), "id INT").insert("1");
        Path cluttered = Files.writeString(
                        Files.createDirectory(root.resolve("cluttered")).resolve("notes.txt"), "")
                .getParent();
        Map<Path, String> cases = Map.of(
                table.path().resolve("../t/"),
                "problem.target.isSource",
                table.path().resolve("inside"),
                "problem.insideTable",
                full.path(),
                "problem.target.otherData",
                cluttered,
                "problem.target.otherData",
                root,
                "problem.checkpoint.inTarget");
        cases.forEach((path, key) -> assertProblem(
                key, () -> open(table, from(0), FAST, Destination.append(new LocalPath(path), false, 0))));

        recorder.catchUp(open(table, from(0), FAST, Destination.append(new LocalPath(target().path()), false, 0)));
        assertProblem("problem.checkpoint.otherTarget", () -> open(table, null, FAST));
        LocalFiles.deleteTree(target().path());
        assertProblem(
                "problem.target.replaced",
                () -> open(table, null, FAST, Destination.append(new LocalPath(target().path()), false, 0)));
    }
}
