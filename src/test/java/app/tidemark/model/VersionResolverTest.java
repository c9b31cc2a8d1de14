package app.tidemark.model;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.parse.VersionSpecParser;
import app.tidemark.testing.HandWrittenLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionResolverTest {
    private final VersionSpecParser parser = new VersionSpecParser(Clock.systemUTC());
    private Timeline timeline;

    /** The files are new and the writer's times old, as in a copied table. */
    @BeforeEach
    void writeADailyHistory(@TempDir Path folder) throws IOException {
        HandWrittenLog log = new HandWrittenLog(folder)
                .commit(
                        HandWrittenLog.info("CREATE", Instant.parse("2024-01-01T10:00:00Z")),
                        HandWrittenLog.PROTOCOL,
                        HandWrittenLog.metadata(""));
        log.commit(
                HandWrittenLog.info("SET", Instant.parse("2024-01-02T10:00:00.500Z")),
                HandWrittenLog.metadata("\"delta.enableChangeDataFeed\":\"true\""));
        log.commit(HandWrittenLog.info("WRITE", Instant.parse("2024-01-02T18:00:00Z")))
                .commit(HandWrittenLog.info("WRITE", Instant.parse("2024-01-05T10:00:00Z")));
        timeline = log.read();
    }

    private VersionRange resolve(String from, String to) {
        return VersionResolver.resolve(timeline, parser.parse(from), parser.parse(to));
    }

    @ParameterizedTest
    @CsvSource({
        "earliest, latest, 1, 3",
        "0, 2, 0, 2",
        "2024-01-02, 2024-01-02, 1, 2",
        "2024-01-02 10:00:00, 2024-01-02 10:00:00, 1, 1",
        "2020-01-01, 2030-01-01, 0, 3",
        "earliest, 0, 0, 0"
    })
    void bothEndsAreIncluded(String from, String to, long first, long last) {
        assertThat(resolve(from, to)).isEqualTo(new VersionRange(first, last));
    }

    @ParameterizedTest
    @CsvSource({
        "3, 1, problem.range.reversed",
        "2024-01-05, 2024-01-01, problem.range.reversed",
        "3, 2024-01-02, problem.range.reversed",
        "0, 4, problem.range.noSuchVersion",
        "99999999999999999999, latest, problem.range.noSuchVersion",
        "2025-01-01, latest, problem.range.afterLast",
        "0, 2023-01-01, problem.range.beforeFirst",
        "2024-01-03, 2024-01-04, problem.range.noCommits"
    })
    void aRangeThatHoldsNothingSaysWhy(String from, String to, String key) {
        assertProblem(key, () -> resolve(from, to));
    }

    @Test
    void eightDigitsAreADateUnlessTheTableHasSuchAVersion() {
        assertThat(resolve("20240102", "20240102")).isEqualTo(new VersionRange(1, 2));
        Commit like = timeline.latest();
        Commit late = new Commit(
                20_240_102,
                like.time(),
                like.time(),
                "",
                "",
                "",
                "",
                like.coverage(),
                like.fileSummary(),
                like.estimate(),
                false,
                like.table(),
                List.of());
        timeline = new Timeline(timeline.location(), List.of(late), Optional.empty(), false);
        assertThat(resolve("20240102", "20240102")).isEqualTo(VersionRange.of(20_240_102));
    }
}
