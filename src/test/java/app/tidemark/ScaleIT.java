package app.tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.PackagedApp;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Memory use stays constant: the program gets 10,000 change rows for each MB of heap, far more than fit in it. */
@Tag("slow")
@Tag("long")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ScaleIT {
    private static final long HEAP_MB = Long.getLong("heap", 2_000);
    private static final long ROWS = 5_000 * HEAP_MB;
    private static final long UPDATED = ROWS / 2;

    private Path root;
    private TestTable table;
    private PackagedApp jar;

    @BeforeAll
    void writeTheChangeRows(@TempDir Path folder) {
        root = folder;
        TestSpark.withCodegen(TestSpark.spark());
        jar = new PackagedApp(root.resolve("home"), List.of("-Xmx" + HEAP_MB + "m"));
        table = TestTable.create(root.resolve("t"), "id BIGINT, customer STRING, status STRING, amount DECIMAL(10, 2)")
                .sql(
                        "INSERT INTO $T SELECT id, concat('customer ', id % 9973), 'new', id % 100000 / 100 FROM range(0, "
                                + ROWS + ", 1, 4)",
                        "UPDATE $T SET status = 'paid' WHERE id % 2 = 0");
    }

    private void succeed(Object... arguments) throws Exception {
        PackagedApp.Result result = jar.run(arguments);
        assertThat(result.status()).as(result.err()).isZero();
    }

    @Test
    void thePairedViewIsExported() throws Exception {
        Path file = root.resolve("paired.csv");
        succeed("changes", table.path(), "--view", "paired", "--key", "id", "--output", file);
        try (Stream<String> lines = Files.lines(file)) {
            assertThat(lines.skip(1)
                            .collect(Collectors.groupingBy(
                                    line -> line.substring(0, line.indexOf(',', 9)), Collectors.counting())))
                    .isEqualTo(Map.of("insert,1,", ROWS, "update,2,status", UPDATED));
        }
        Files.delete(file);
    }

    @Test
    void theNetViewIsExported() throws Exception {
        Path file = root.resolve("net.parquet");
        succeed("changes", table.path(), "--view", "net", "--output", file);
        assertThat(TestSpark.spark()
                        .read()
                        .parquet(file.toString())
                        .groupBy("kind", "after.status")
                        .count()
                        .collectAsList())
                .extracting(row -> row.mkString(" "))
                .containsExactlyInAnyOrder("insert new " + (ROWS - UPDATED), "insert paid " + UPDATED);
    }

    @Test
    void oneCommitOfMillionsOfChangeRowsPassesThroughTheTail() throws Exception {
        TestTable audit = new TestTable(root.resolve("audit"));
        succeed(
                "tail",
                table.path(),
                "--from",
                2,
                "--until-caught-up",
                "--sub-batch",
                "auto",
                "--append-to",
                audit.path());
        assertThat(audit.query("SELECT count(*), count(DISTINCT id) FROM $T")
                        .first()
                        .mkString(" "))
                .isEqualTo(2 * UPDATED + " " + UPDATED);
    }
}
