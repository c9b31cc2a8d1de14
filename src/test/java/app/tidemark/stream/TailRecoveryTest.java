package app.tidemark.stream;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.i18n.Text;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(TestOrder.LONG_RUNNING)
class TailRecoveryTest extends TailFixture {

    @Test
    void aBacklogIsReadAcrossGapsAndSchemaChangesAndThenStreamed() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, nick STRING", "", TestTable.MAPPED)
                .insert("(1, 'a')")
                .sql("ALTER TABLE $T RENAME COLUMN nick TO handle")
                .insert("(2, 'b')")
                .feed(false)
                .insert("(3, 'c')")
                .feed(true)
                .insert("(4, 'd')");
        recorder.catchUp(open(table, from(0), FAST.withMaxFiles(1)));
        assertThat(recorder.rows()).containsExactly("1 insert 1,a", "3 insert 2,b", "7 insert 4,d");
        assertThat(recorder.notes())
                .containsExactly(
                        Text.of("tail.schemaChanged", 2, "renamed column nick to handle"),
                        "Skipped versions 4–5: the feed was off.");
        assertThat(recorder.batches()).extracting(BatchSummary::streamed).containsExactly(false, false, true);
    }

    @Test
    void aRunningTailReportsAVersionWithTheFeedOffAsAGap() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT").insert("1, 2");
        Tail tail = open(table, from(1), FAST);
        tail.run();
        eventually(() -> assertThat(recorder.rows()).hasSize(2));
        table.insert("3")
                .feed(false)
                .sql("UPDATE $T SET id = 9 WHERE id = 1")
                .feed(true)
                .sql("ALTER TABLE $T ADD COLUMN name STRING")
                .insert("(4, 'd')");
        recorder.catchUp(tail);
        assertThat(recorder.rows()).containsExactly("1 insert 1", "1 insert 2", "2 insert 3", "7 insert 4,d");
        assertThat(recorder.notes())
                .anyMatch(note -> note.startsWith("Skipped version"))
                .last()
                .asString()
                .contains("added column name");
    }

    @Test
    void aSchemaChangeInTheMiddleOfASnapshotLosesNoneOfIt() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, nick STRING", "", TestTable.MAPPED)
                .insert("(1, 'a')")
                .insert("(2, 'b')")
                .insert("(3, 'c')");
        Tail tail = open(table, TailStart.SNAPSHOT, FAST.withMaxFiles(1));
        tail.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        table.sql("ALTER TABLE $T DROP COLUMN nick").insert("4");
        assertThat(recorder.catchUp(tail).rows())
                .containsExactlyInAnyOrder("3 insert 1,a", "3 insert 2,b", "3 insert 3,c", "5 insert 4");
    }

    @Test
    void versionsVacuumedDuringAPauseAreNamed() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT").insert("1");
        Tail tail = open(table, from(1), FAST);
        tail.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        table.sql("UPDATE $T SET id = 2").insert("3").vacuum();
        assertThat(recorder.catchUp(tail).rows()).containsExactly("1 insert 1", "3 insert 3");
        assertThat(recorder.notes()).containsExactly(new Gap(VersionRange.of(2), FeedCoverage.VACUUMED).inWords());
    }

    @Test
    void aTransientErrorIsRetried() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT").insert("1");
        Path file = table.files().keySet().stream()
                .filter(path -> path.toString().endsWith(".parquet"))
                .findFirst()
                .orElseThrow();
        byte[] content = Files.readAllBytes(file);
        Files.write(file, new byte[content.length]);
        open(table, from(0), FAST).run();
        assertThat(recorder.await(TailStatus.Phase.RETRYING)
                        .problem()
                        .orElseThrow()
                        .code()
                        .messageKey())
                .isEqualTo("problem.file.unreadable");
        Files.write(file, content);
        eventually(() -> assertThat(recorder.rows()).containsExactly("1 insert 1"));
        recorder.await(TailStatus.Phase.RUNNING);
    }

    @Test
    void aReplacedTableHaltsTheTailAndItsCheckpointIsRefused() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT").insert("1");
        TestTable other =
                TestTable.create(root.resolve("other"), "id INT").insert("7").insert("8");
        Tail tail = open(table, from(0), FAST);
        tail.run();
        eventually(() -> assertThat(recorder.rows()).hasSize(1));
        Files.move(table.path(), root.resolve("old"));
        Files.move(other.path(), table.path());
        assertThat(recorder.await(TailStatus.Phase.HALTED)
                        .problem()
                        .orElseThrow()
                        .code()
                        .messageKey())
                .isEqualTo("problem.tail.replaced");
        assertThat(recorder.rows()).containsExactly("1 insert 1");
        tail.stop();
        tail.ended().join();
        assertProblem("problem.checkpoint.otherTable", () -> open(table, null, FAST));
    }

    @Test
    void twoTablesAreTailedAtOnceAndEachCanBeResumedLater() {
        List<TestTable> tables = Stream.of("a", "b")
                .map(name -> TestTable.create(root.resolve(name), "name STRING").insert("'" + name + "'"))
                .toList();
        Function<TailStart, List<Tail>> openBoth = start -> tables.stream()
                .map(table -> tails.open(
                        new TailRequest(
                                table.log(),
                                Optional.ofNullable(start),
                                Destination.SCREEN,
                                FAST,
                                new TailRequest.CheckpointLocation.Managed()),
                        recorder))
                .toList();
        openBoth.apply(from(0)).forEach(Tail::run);
        eventually(() -> assertThat(recorder.rows()).containsExactlyInAnyOrder("1 insert a", "1 insert b"));
        tails.close();
        tables.get(1).insert("'later'");

        openTails();
        assertThat(tails.savedStates(tables.get(1).timeline()))
                .extracting(TailState::position)
                .containsExactly(DeltaOffset.before(2));
        openBoth.apply(null).forEach(Tail::run);
        eventually(() -> assertThat(recorder.rows()).hasSize(3).endsWith("2 insert later"));
    }

    @Test
    void aSnapshotThatIsVacuumedBeforeItsEndIsNamed() throws IOException {
        TestTable table =
                TestTable.create(root.resolve("t"), "id INT").insert("1").insert("2");
        Tail tail = open(table, TailStart.SNAPSHOT, FAST.withMaxFiles(1));
        tail.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        recorder.await(TailStatus.Phase.PAUSED);
        Files.delete(table.log().filesOf(2).added().iterator().next().local().orElseThrow());
        table.insert("3");
        assertThat(recorder.catchUp(tail).rows()).containsExactly("2 insert 1", "3 insert 3");
        assertThat(recorder.notes()).containsExactly(new Gap(VersionRange.of(2), FeedCoverage.VACUUMED).inWords());
    }
}
