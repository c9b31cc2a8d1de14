package app.tidemark.stream;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.storage.LocalPath;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Delta sinks with batches that stay on the executors. */
class ClusterSinkTest extends TailFixture {
    private TestTable target() {
        return new TestTable(root.resolve("target"));
    }

    private void useCluster(boolean cluster) {
        tails.close();
        tails = new TailManager(
                cluster ? TestSpark.asCluster() : TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"));
    }

    /** Stops a tail once it has written one sub-batch. */
    private void writeOnePart(TestTable table, TailStart start, TailSettings settings, Destination destination) {
        AtomicReference<Tail> running = new AtomicReference<>();
        recorder = new TailRecorder() {
            @Override
            public void reached(DeliveryStep step) {
                if (step == DeliveryStep.PART_WRITTEN) {
                    running.get().stop();
                }
            }
        };
        running.set(open(table, start, settings, destination));
        running.get().run();
        eventually(() -> assertThat(running.get().ended()).isDone());
        assertThat(running.get().state().pending())
                .as("the batch was cut short")
                .isNotNull();
        recorder = new TailRecorder();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBatchBegunOnOneSideIsFinishedOnTheOtherWithEveryChangeOnce(boolean clusterFirst) {
        TestTable table = RandomHistory.shared(3, false, true).table();
        Destination audit = Destination.append(new LocalPath(target().path()), false, 0);
        useCluster(clusterFirst);
        writeOnePart(table, from(0), FAST.withSubBatchRows(31), audit);
        useCluster(!clusterFirst);
        recorder.catchUp(open(table, null, FAST, audit));
        assertThat(TestTable.asFeed(target().query("SELECT * FROM $T")))
                .containsExactlyInAnyOrderElementsOf(table.sparkFeed(0, table.latest()));
        BatchSummary batch = recorder.batches().get(0);
        assertThat(batch.subBatches().firstSizes()).hasSizeGreaterThan(1);
        assertThat(batch.subBatches().firstSizes().stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(batch.counts().rows());
    }

    @Test
    void aMirrorTakesShiftedKeysAndAnOverwriteCutAcrossBatches() {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT, v STRING")
                .insert("(1, 'a'), (2, 'b'), (3, 'c'), (NULL, 'n')")
                .sql(
                        "UPDATE $T SET id = id + 1, v = upper(v)",
                        "INSERT OVERWRITE $T SELECT id, IF(id = 2, 'A', 'x') FROM range(1, 4, 1, 3)",
                        "DELETE FROM $T WHERE id = 1");
        Destination mirror = Destination.mirror(new LocalPath(target().path()), List.of(table.column("id")));
        writeOnePart(table, from(0), FAST.withMaxFiles(2).withSubBatchRows(2), mirror);
        useCluster(true);
        Tail tail = open(table, null, FAST.withMaxFiles(2), mirror);
        recorder.catchUp(tail);
        assertThat(recorder.batches())
                .as("the overwrite was cut")
                .anyMatch(batch -> batch.to() instanceof DeltaOffset end && end.version() == 3 && end.index() > 0);
        assertThat(target().rows()).containsExactlyInAnyOrder("2,A", "3,x");
    }
}
