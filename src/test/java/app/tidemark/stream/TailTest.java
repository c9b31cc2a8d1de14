package app.tidemark.stream;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.Line;
import app.tidemark.model.PagedLines;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.batch.SubBatchSizer;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.CommitReplay;
import app.tidemark.testing.RandomControls;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import app.tidemark.ui.live.LiveRowBuffer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Order(TestOrder.LONG_RUNNING)
class TailTest extends TailFixture {

    private static final int MOVES_PER_COMMIT = Integer.getInteger("moves", 4);

    @Tag("slow")
    @Test
    void slidersAndPausesLoseAndRepeatNothingWithoutDeletionVectors() throws Exception {
        moveSlidersAndPauseAtRandom(RandomHistory.shared(1, false, false).table(), new Random(11));
    }

    @Test
    void slidersAndPausesAtRandomMomentsLoseAndRepeatNothing() throws Exception {
        moveSlidersAndPauseAtRandom(RandomHistory.shared(3, false, true).table(), new Random(12));
    }

    private void moveSlidersAndPauseAtRandom(TestTable history, Random random) throws Exception {
        CommitReplay writer = new CommitReplay(history, root.resolve("t"));
        Tail tail = open(writer.table(), TailStart.NOW, FAST.withTrigger(60_000));
        // Restarts before the first batch, with a commit in between: startingVersion=latest would lose that one.
        tail.run();
        eventually(() -> assertThat(checkpoint().resolve("metadata")).exists());
        tail.pause();
        recorder.await(TailStatus.Phase.PAUSED);
        writer.commitNext();
        assertThat(recorder.batches()).isEmpty();

        tail.configure(FAST.withMaxFiles(2));
        while (writer.hasNext()) {
            int delivered = recorder.rows().size();
            writer.commitNext();
            for (int move = 0; move < MOVES_PER_COMMIT; move++) {
                RandomControls.use(tail, random, random.nextBoolean() ? 900 : TailSettings.ANY_BYTES);
            }
            // A slow machine may start no batch between two moves, and later moves should also meet a running query.
            if (writer.table().latest() % 2 == 0) {
                tail.run();
                eventually(() -> assertThat(recorder.rows().size() > delivered
                                || tail.state()
                                        .position()
                                        .equals(DeltaOffset.before(
                                                writer.table().latest() + 1)))
                        .as("progress")
                        .isTrue());
            }
        }
        assertThat(recorder.phases()).doesNotContain(TailStatus.Phase.RETRYING, TailStatus.Phase.HALTED);
        tail.configure(FAST);
        recorder.catchUp(tail);
        assertThat(recorder.rows()).containsExactlyInAnyOrderElementsOf(history.sparkFeed(2, history.latest()));
        assertThat(recorder.batches())
                .extracting(BatchSummary::id)
                .doesNotHaveDuplicates()
                .isSorted();
        assertThat(recorder.batches()).allMatch(BatchSummary::streamed);
    }

    @Test
    void anIdleTailStopsItsQueryAndStillPreviewsAndDeliversTheNextCommitOnce() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT");
        LiveRowBuffer screen = new LiveRowBuffer(TestSpark.ENGINE);
        List<List<String>> shownEarly = new CopyOnWriteArrayList<>();
        Supplier<List<String>> shown =
                () -> screen.visibleLines(ViewKind.RAW, ChangeFilter.NONE, Schema.EMPTY).slice(0, 10).stream()
                        .flatMap(line -> line.row().stream())
                        .map(TestTable::text)
                        .toList();
        recorder = new TailRecorder(screen::add, rows -> {
            screen.addPreview(rows);
            shownEarly.add(shown.get());
        });
        open(table, TailStart.NOW, FAST).run();
        recorder.await(TailStatus.Phase.RUNNING);
        eventually(() -> assertThat(checkpoint().resolve("metadata")).exists());
        String id = org.assertj.core.api.Assertions.contentOf(
                        checkpoint().resolve("metadata").toFile())
                .replaceAll("(?s).*\"id\":\"([^\"]*).*", "$1");
        eventually(() -> assertThat(TestSpark.spark().streams().active())
                .anyMatch(query -> query.id().toString().equals(id)));
        eventually(() -> assertThat(TestSpark.spark().streams().active())
                .noneMatch(query -> query.id().toString().equals(id)));

        table.insert("1");

        eventually(() -> assertThat(recorder.rows()).containsExactly("1 insert 1"));
        assertThat(shownEarly).containsExactly(recorder.rows());
        assertThat(shown.get()).isEqualTo(recorder.rows());
        assertThat(recorder.batches()).allMatch(BatchSummary::streamed);
    }

    @Test
    void aSnapshotArrivesAsInsertsAndStepsOneBatchAtATime() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT")
                .insert("1")
                .insert("2, 9")
                .sql("DELETE FROM $T WHERE id = 9");
        Map<Path, String> files = table.files();
        Tail tail = open(table, TailStart.SNAPSHOT, FAST.withMaxFiles(1));
        tail.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        recorder.await(TailStatus.Phase.PAUSED);
        assertThat(recorder.rows()).containsExactly("3 insert 1");
        assertThat(table.files()).isEqualTo(files);

        table.insert("3");
        assertThat(recorder.catchUp(tail).rows()).containsExactly("3 insert 1", "3 insert 2", "4 insert 3");
    }

    @Test
    void aNewTailGoesOnFromTheCheckpointEvenInTheMiddleOfACommit() {
        TestTable table =
                TestTable.create(root.resolve("t"), "id BIGINT").sql("INSERT INTO $T SELECT * FROM range(0, 3, 1, 3)");
        Tail first = open(table, from(1), FAST.withMaxFiles(2));
        first.step();
        eventually(() -> assertThat(recorder.batches()).hasSize(1));
        assertProblem("problem.checkpoint.inUse", () -> open(table, null, FAST));
        first.stop();
        first.ended().join();

        recorder.catchUp(open(table, from(0), FAST));
        assertThat(recorder.rows()).containsExactlyInAnyOrder("1 insert 0", "1 insert 1", "1 insert 2");
        assertThat(recorder.notes()).singleElement().asString().contains("in version 1, after its first 2 files");
    }

    @Test
    void subBatchesKeepDuplicatesAndOrderAndNeverSplitAnUpdate() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT")
                .insert("7, 7, 7, 1")
                .sql("UPDATE $T SET id = 8 WHERE id = 7");
        recorder.catchUp(open(table, from(0), FAST.withSubBatchRows(3)));
        List<String> update = List.of("2 update_preimage 7", "2 update_postimage 8");
        assertThat(recorder.subBatches())
                .containsExactly(
                        Collections.nCopies(3, "1 insert 7"),
                        List.of("1 insert 1", update.get(0), update.get(1)),
                        update,
                        update);
    }

    @Test
    void autoShrinksWithWideRowsLittleHeapAndBusyProcessors() {
        int usual = new SubBatchSizer(100, 400_000_000, 0).rows();
        assertThat(usual).isEqualTo(100_000);
        assertThat(List.of(
                        new SubBatchSizer(1_000, 400_000_000, 0),
                        new SubBatchSizer(100, 40_000_000, 0),
                        new SubBatchSizer(100, 400_000_000, 1)))
                .extracting(SubBatchSizer::rows)
                .containsExactly(10_000, 10_000, 25_000);
    }

    @Test
    void theScreenKeepsTheNewestRowsAndSaysHowManyHaveLeft() {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT")
                .sql("INSERT INTO $T SELECT * FROM range(0, 25000, 1, 1)");
        LiveRowBuffer arrivals = new LiveRowBuffer(TestSpark.ENGINE);

        LiveRowBuffer filtered = new LiveRowBuffer(TestSpark.ENGINE);
        ChangeFilter early = ChangeFilter.NONE.withTyped("id IN (7, 24999)");
        filtered.visibleLines(ViewKind.RAW, early, table.timeline().table().schema());
        recorder = new TailRecorder(
                (batch, summary) -> List.of(arrivals, filtered).forEach(buffer -> buffer.add(batch, summary)));
        recorder.catchUp(open(table, from(0), FAST));
        assertThat(filtered.visibleLines(ViewKind.RAW, early, Schema.EMPTY).slice(0, 9))
                .as("a filter that was set beforehand sees every row")
                .extracting(TestTable::text)
                .containsExactly("BatchHeading", "1 insert 7", "1 insert 24999");
        PagedLines screen = arrivals.visibleLines(ViewKind.RAW, ChangeFilter.NONE, Schema.EMPTY);
        assertThat(screen.size()).isEqualTo(LiveRowBuffer.MAX_LINES + 2);
        assertThat(screen.slice(0, 1))
                .containsExactly(new Line.Note(Text.of("live.evicted.table", 15_000, LiveRowBuffer.MAX_LINES)));
        assertThat(screen.slice(1, 2)).extracting(TestTable::text).containsExactly("BatchHeading", "1 insert 15000");
        assertThat(arrivals.visibleLines(ViewKind.PAIRED, ChangeFilter.NONE.withTyped("id > 24997"), Schema.EMPTY)
                        .counts()
                        .inserts())
                .isEqualTo(2);
    }

    @Test
    void aTableWhoseFeedIsOffIsRefused() {
        assertProblem(
                "problem.tail.feedOff",
                () -> open(TestTable.create(root.resolve("t"), "id INT", "", ""), TailStart.NOW, FAST));
    }
}
