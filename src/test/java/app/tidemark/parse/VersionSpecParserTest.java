package app.tidemark.parse;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.VersionSpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionSpecParserTest {
    private final VersionSpecParser parser =
            new VersionSpecParser(Clock.fixed(Instant.parse("2026-03-20T12:00:00Z"), ZoneId.of("Europe/Berlin")));

    @ParameterizedTest
    @ValueSource(strings = {"1204", " v1204 ", "V 1204", "version 1,204", "'1204'", "1.204", "1 204", "#1204", "01204"})
    void readsAVersionHoweverItIsTyped(String typed) {
        assertThat(parser.parse(typed)).isEqualTo(new VersionSpec.Version(1204));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-19 21:14",
                "2026-03-19T21:14:00",
                "2026-03-19t20:14:00z",
                "2026/3/19 21:14",
                "19.03.2026 21:14",
                "19/03/2026 21:14",
                "3/19/2026 9:14 PM",
                "19 Mar 2026 21:14",
                "March 19th, 2026 at 9:14pm",
                "yesterday 21:14",
                "2026-03-19 17:14:00.000 -03:00",
                "2026-03-19 20:14 UTC",
                "2026-03-19T17:14:00,000000-0300",
                "2026-03-19 17:14 america/sao_paulo",
                "\"2026-03-19  21:14\"",
                "2026-03-19 17:14 UTC−3",
                "2026-03-19T21:14+01:00[Europe/Berlin]",
                "2026-03-20 01:44 +5:30",
                "2026年3月19日 21:14",
                "2026年03月19日21:14",
                "20260319 21:14",
                "20260319T201400Z",
                "946 min ago"
            })
    void readsOneMomentInManySpellings(String typed) {
        assertThat(((VersionSpec.Time) parser.parse(typed)).start()).isEqualTo("2026-03-19T20:14:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-19, PT24H",
        "2026年3月19日, PT24H",
        "20260319, PT24H",
        "2026-03-29, PT23H",
        "09:14, PT1M",
        "09:14:02, PT1S",
        "09:14:02.123, PT0.001S"
    })
    void aTimeLastsAsLongAsItsLastUnit(String typed, Duration length) {
        VersionSpec.Time time = (VersionSpec.Time) parser.parse(typed);
        assertThat(Duration.between(time.start(), time.end())).isEqualTo(length);
    }

    @ParameterizedTest
    @CsvSource({
        "03/04/2026, problem.time.ambiguous",
        "2026-10-25 02:30, problem.time.clockChange",
        "2026-03-29 02:30, problem.time.clockChange",
        "2026-02-30, problem.time.impossible",
        "2026-03-19 25:00, problem.time.impossible",
        "2026-03-19 10:00 CST, problem.time.zone",
        "-1, problem.position",
        "1.5, problem.position",
        "soon, problem.position",
        "'', problem.position"
    })
    void refusesWhatHasNoOneMeaning(String typed, String key) {
        assertThat(assertProblem(key, () -> parser.parse(typed)).isUsageError()).isTrue();
    }
}
