package app.tidemark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.tail.Destination;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever goes wrong, a tail's target ends exactly right, or the tail stops and names a remedy that works. {@code -Dfaults=N} gives
 * more runs with a fault, ten to a tail, and {@code -Dseed=N} other ones.
 */
@Tag("slow")
class TailFaultTest {
    private static final long SEED = Long.getLong("seed", 1);
    private static final int RUNS = Integer.getInteger("faults", 30);
    private static final int RUNS_EACH = 10;
    private static final int TAILS_EACH_SOURCE = 25;
    private static final List<Destination.Kind> SINKS = List.of(
            Destination.Kind.APPEND,
            Destination.Kind.MIRROR,
            Destination.Kind.JSON_LINES,
            Destination.Kind.APPEND,
            Destination.Kind.JSON_LINES);

    @TempDir
    Path root;

    private final Map<Long, Source> sources = new HashMap<>();

    /** The right answers come from the history's own model and from Delta's reader. */
    private record Source(TestTable table, List<String> rows, List<String> feed) {}

    private Source source(long number) {
        RandomHistory history = new RandomHistory(
                        root.resolve("source-" + number), 50 + number, number % 2 == 1, number / 2 % 2 == 0, false)
                .write(4);
        TestTable table = history.table();
        return new Source(table, history.stateAt(table.latest()), table.sparkFeed(0, table.latest()));
    }

    @TestFactory
    Stream<DynamicTest> theTargetEndsExactlyRight() {
        return LongStream.range(SEED, SEED + RUNS / RUNS_EACH)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    Source source = sources.computeIfAbsent(seed / TAILS_EACH_SOURCE, this::source);
                    Destination.Kind kind = SINKS.get((int) (seed % SINKS.size()));
                    TailFaultScenario scenario = new TailFaultScenario(
                            root.resolve("tail-" + seed),
                            new Random(new SplittableRandom(seed).nextLong()),
                            kind,
                            source.table(),
                            seed % 3 == 2);
                    try {
                        for (int run = 0; run < RUNS_EACH; run++) {
                            scenario.runWithFault();
                        }
                        scenario.finish();
                        check(kind, scenario.delivered(), source);
                    } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError(e + "\nThe runs:\n" + scenario, e);
                    }
                }));
    }

    private static void check(Destination.Kind kind, List<String> delivered, Source source) {
        if (kind == Destination.Kind.JSON_LINES) {
            assertThat(delivered).as("at least once").hasSameElementsAs(source.feed());
        } else {
            assertThat(delivered)
                    .containsExactlyInAnyOrderElementsOf(
                            kind == Destination.Kind.MIRROR ? source.rows() : source.feed());
        }
    }
}
