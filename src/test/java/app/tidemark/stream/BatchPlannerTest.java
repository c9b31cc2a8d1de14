package app.tidemark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.storage.LocalPath;
import app.tidemark.stream.batch.BatchPlanner;
import app.tidemark.stream.batch.PlannedBatch;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamReader;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchPlannerTest {
    @TempDir
    Path root;

    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource({"21, true, false", "23, true, true"})
    @Tag("slow")
    void theSameHoldsForPartitionedTables(long seed, boolean partitioned, boolean vectors) throws Exception {
        theForecastEqualsSparksRealBatches(seed, partitioned, vectors);
    }

    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource("22, false, true")
    void theForecastEqualsSparksRealBatches(long seed, boolean partitioned, boolean vectors) throws Exception {
        TestTable table = new RandomHistory(
                        root.resolve("t"), seed + Long.getLong("seed", 0), partitioned, vectors, false)
                .write(4)
                .table();
        table.sql("ALTER TABLE $T SET TBLPROPERTIES ('note' = 'no files')", "DELETE FROM $T WHERE id % 2 = 0")
                .insert("(900, 1, 'north'), (901, 1, 'north')")
                .sql("DELETE FROM $T WHERE id = 900", "UPDATE $T SET qty = 5");
        Random random = new Random(seed + Long.getLong("seed", 0));
        for (int round = 0; round < 4; round++) {
            TailSettings limits = TailSettings.DEFAULT
                    .withMaxFiles(round == 0 ? TailSettings.ANY_FILES : 1 + random.nextInt(8))
                    .withMaxBytes(round % 2 == 0 ? 1_000 + random.nextInt(5_000) : TailSettings.ANY_BYTES);
            long start = random.nextInt(3);
            List<PlannedBatch> forecast = new BatchPlanner(table.timeline(), table.log()::feedFiles, limits)
                    .plan(DeltaOffset.before(start), Optional.empty(), 1_000);
            assertThat(forecast.stream().map(batch -> files(table, batch.from(), batch.to())))
                    .as("%s from %d", limits, start)
                    .containsExactlyElementsOf(sparksBatches(table, start, limits, root.resolve("c" + round)));
        }
    }

    /** A plain query, with nothing of Tidemark's in it. */
    private static List<List<DeltaOffset>> sparksBatches(TestTable table, long start, TailSettings limits, Path folder)
            throws Exception {
        DataStreamReader reader = TestSpark.spark()
                .readStream()
                .format("delta")
                .option("readChangeFeed", true)
                .option("startingVersion", start)
                .option("maxFilesPerTrigger", limits.maxFiles());
        StreamingQuery query = (limits.maxBytes() == TailSettings.ANY_BYTES
                        ? reader
                        : reader.option("maxBytesPerTrigger", limits.maxBytes()))
                .load(table.path().toString())
                .writeStream()
                .foreachBatch((VoidFunction2<Dataset<Row>, Long>) (rows, id) -> {})
                .option("checkpointLocation", folder.toString())
                .start();
        query.processAllAvailable();
        query.stop();
        SparkCheckpoint checkpoint = new SparkCheckpoint(new LocalPath(folder));
        return LongStream.rangeClosed(0, checkpoint.lastCommitted().orElseThrow())
                .mapToObj(id ->
                        files(table, id == 0 ? DeltaOffset.before(start) : checkpoint.end(id - 1), checkpoint.end(id)))
                .filter(files -> !files.isEmpty())
                .toList();
    }

    private static List<DeltaOffset> files(TestTable table, DeltaOffset from, DeltaOffset to) {
        return table.timeline().commits().stream()
                .flatMap(commit -> LongStream.range(0, commit.fileSummary().files())
                        .mapToObj(index -> new DeltaOffset(commit.version(), index, false)))
                .filter(file -> from.compareTo(file) <= 0 && file.compareTo(to) < 0)
                .toList();
    }

    @Test
    void aBatchOverTheLimitSaysWhy() {
        TestTable table = TestTable.create(root, "id INT, part INT", "part", TestTable.FEED_ON)
                .insert("(1, 1), (2, 2), (3, 3)")
                .sql("UPDATE $T SET id = 0");
        TailSettings limits = TailSettings.DEFAULT.withMaxFiles(2);
        List<PlannedBatch> batches = new BatchPlanner(table.timeline(), table.log()::feedFiles, limits)
                .plan(DeltaOffset.before(0), Optional.empty(), 9);
        assertThat(batches)
                .extracting(batch -> batch.explainOverLimit(7, limits).orElse(""))
                .containsExactly(
                        "", "", "Batch 7 will hold 3 files, not 2: Delta never splits a commit that has change files.");
    }
}
