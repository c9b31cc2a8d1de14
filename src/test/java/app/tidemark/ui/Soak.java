package app.tidemark.ui;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import javafx.scene.control.Slider;
import org.junit.jupiter.api.Test;

/** Measures the window under load, and prints the figures of docs/performance.md. Its name keeps it out of verify. */
class Soak extends WindowFixture {
    private static final int COMMITS_A_SECOND = 4;
    private static final int CHECKPOINT_EVERY = 50;

    @Test
    void aLongTailWithSlidersMoving() throws Exception {
        TestTable table = TestTable.create(
                        root.resolve("t"),
                        "id BIGINT",
                        "",
                        TestTable.FEED_ON + ", 'delta.checkpointInterval' = '" + CHECKPOINT_EVERY + "'")
                .sql("INSERT INTO $T SELECT * FROM range(0, 20, 1, 1)");
        startTail(table);
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes", 15)));
        CompletableFuture<Long> commits = CompletableFuture.supplyAsync(() -> writeUntil(table, end));
        Random random = new Random(1);
        for (int minute = 1; Instant.now().isBefore(end); minute++) {
            for (int move = 0; move < 12; move++) {
                new Cancellation().pause(Duration.ofSeconds(5));
                int which = random.nextInt(3);
                Slider slider =
                        find(List.of("#trigger", "#max-files", "#sub-batch").get(which), Slider.class);
                int step = (which == 0 ? 0 : 4) + random.nextInt(5);
                robot.interact(() -> slider.setValue(step));
            }
            System.gc();
            System.out.printf(
                    "minute %d: version %d, heap %d MB, %d threads, %d open files%n",
                    minute,
                    table.latest(),
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20,
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    ((com.sun.management.UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount());
        }
        expectText("#status", Text.of("status.changes", 20 * commits.join()));
    }

    /** Copies one data file under new names, since Spark can't commit this often on two cores. It still checkpoints. */
    private static long writeUntil(TestTable table, Instant end) {
        try {
            Path file = table.files().keySet().stream()
                    .filter(path -> path.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
            Instant start = Instant.now();
            long version = 1;
            while (Instant.now().isBefore(end)) {
                if (++version % CHECKPOINT_EVERY == 0) {
                    table.sql("INSERT INTO $T SELECT * FROM range(0, 20, 1, 1)");
                } else {
                    Files.copy(file, table.path().resolve(version + ".parquet"));
                    Path draft = Files.writeString(
                            table.path().resolve("draft"),
                            HandWrittenLog.info("WRITE", Instant.now()) + "\n"
                                    + HandWrittenLog.add(version + ".parquet")
                                            .replace(":10,", ":" + Files.size(file) + ","));
                    Files.move(draft, table.logFolder().resolve(String.format(Locale.ROOT, "%020d.json", version)));
                }
                new Cancellation()
                        .pause(Duration.between(Instant.now(), start.plusMillis(version * 1_000 / COMMITS_A_SECOND)));
            }
            return version - 1;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void oneCommitOfFiveMillionChangeRows() {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT, customer STRING, status STRING", "", "")
                .sql("INSERT INTO $T SELECT id, concat('customer ', id % 9973), 'new' FROM range(2500000)")
                .feed(true);
        startTail(table);
        click("#live-run");
        expectText("#live-phase", "paused");
        table.sql("UPDATE $T SET status = 'paid'");
        click("#live-run");
        long started = System.nanoTime();
        long longestStall = 0;
        while (!String.join("", texts("#status")).contains("2,500,000 changes")) {
            long asked = System.nanoTime();
            onUiThread(() -> true);
            longestStall = Math.max(longestStall, System.nanoTime() - asked);
            new Cancellation().pause(Duration.ofMillis(10));
        }
        eventually(() -> assertThat(rows("#live-grid", 1)).contains("update"));
        System.out.printf(
                "on screen after %.1f s; longest wait for the UI thread %d ms%n",
                (System.nanoTime() - started) / 1e9, longestStall / 1_000_000);
    }

    private void startTail(TestTable table) {
        openWindow(table.path());
        click("#tab-live");
        click("#live-run");
        expectText("#live-phase", "running");
    }
}
