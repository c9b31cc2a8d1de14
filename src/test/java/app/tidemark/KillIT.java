package app.tidemark;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.TableRef;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.testing.PackagedApp;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills sinks with SIGKILL in the middle of their work, changing the limits between runs. */
@Tag("slow")
class KillIT {
    /** How many kills must fall inside a batch. */
    private static final int KILLS = Integer.getInteger("kills", 10);

    @TempDir
    Path root;

    @Test
    void anAuditLogEqualsTheFeedAndAMirrorItsSource() throws Exception {
        RandomHistory history = new RandomHistory(root.resolve("source"), 41, true, true, false).write(3);
        TestTable source = history.table();
        PackagedApp jar = new PackagedApp(root.resolve("home"), PackagedApp.QUICK);
        Map<String, List<Object>> sinks = Map.of(
                "audit",
                List.of("--append-to", root.resolve("audit"), "--optimize-every", 3),
                "mirror",
                List.of("--mirror-to", root.resolve("mirror"), "--key", "id"));
        Random random = new Random(42);
        int cutShort = 0;
        for (int round = 0; cutShort < KILLS; round++) {
            assertThat(round).as("rounds of kills").isLessThan(5 * KILLS);
            history.write(2);
            List<CompletableFuture<Boolean>> kills = new ArrayList<>();
            for (String sink : List.of("audit", "mirror")) {
                Object[] limits = {
                    "--max-files",
                    1 + random.nextInt(6),
                    "--sub-batch",
                    2 + random.nextInt(6),
                    "--max-bytes",
                    random.nextBoolean() ? "2k" : "none"
                };
                Process process = jar.command(arguments(source, sink, sinks.get(sink), limits))
                        .redirectErrorStream(true)
                        .redirectOutput(root.resolve(sink + ".out").toFile())
                        .start();
                // In every other round a sink is killed as soon as it is seen inside a batch, so the count rises on any
                // machine.
                int delay = (round + kills.size()) % 2 == 0 ? 0 : random.nextInt(2_500);
                DeltaOffset end = DeltaOffset.before(source.latest() + 1);
                kills.add(CompletableFuture.supplyAsync(
                        () -> killAfterProgress(process, sink, end, delay), work -> new Thread(work).start()));
            }
            cutShort += (int) kills.stream().filter(CompletableFuture::join).count();
        }

        for (String sink : sinks.keySet()) {
            PackagedApp.Result result = jar.run(arguments(source, sink, sinks.get(sink), "--until-caught-up"));
            assertThat(result.status()).as(result.err()).isZero();
        }
        assertThat(TestTable.asFeed(new TestTable(root.resolve("audit")).query("SELECT * FROM $T")))
                .containsExactlyInAnyOrderElementsOf(source.sparkFeed(0, source.latest()));
        assertThat(new TestTable(root.resolve("mirror")).rows()).containsExactlyInAnyOrderElementsOf(source.rows());
    }

    private Object[] arguments(TestTable source, String sink, List<Object> options, Object... more) {
        return Stream.of(
                        List.of(
                                "tail",
                                source.path(),
                                "--from",
                                0,
                                "--trigger",
                                "100ms",
                                "--checkpoint",
                                root.resolve(sink + "-checkpoint")),
                        options,
                        List.of(more))
                .flatMap(List::stream)
                .toArray();
    }

    /**
     * Returns whether the kill fell inside a batch. The delay counts from the first progress, since most of a short run is Spark's start.
     */
    private boolean killAfterProgress(Process process, String sink, DeltaOffset end, int delayMillis) {
        Path checkpoint = root.resolve(sink + "-checkpoint");
        Supplier<List<Object>> progress = () -> List.of(
                LocalFiles.namesIn(root.resolve(sink).resolve(TableRef.LOG_FOLDER)).stream()
                        .filter(name -> name.matches("\\d+\\.json"))
                        .count(),
                TailCheckpoint.peek(checkpoint).map(TailState::nextBatch).orElse(0L));
        List<Object> before = progress.get();
        try {
            eventually(() -> assertThat(TailCheckpoint.peek(checkpoint))
                    .as("%s has made progress and is inside a batch, or has caught up", sink)
                    .hasValueSatisfying(state -> assertThat((!progress.get().equals(before) && state.pending() != null)
                                    || state.position().equals(end))
                            .isTrue()));
            new Cancellation().pause(Duration.ofMillis(delayMillis));
            assertThat(process.isAlive()).isTrue();
        } finally {
            process.destroyForcibly().onExit().join();
        }
        return TailCheckpoint.peek(checkpoint).orElseThrow().pending() != null;
    }
}
