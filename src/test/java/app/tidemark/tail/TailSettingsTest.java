package app.tidemark.tail;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TailSettingsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"2s|2000", "2 Seconds|2000", "2|2000", "500ms|500", "1,5 s|1500", "0.5min|30000", "0|100"})
    void readsATrigger(String typed, long millis) {
        assertThat(TailSettings.parseTrigger(typed)).hasMillis(millis);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "64m|67108864",
                "64 MB|67108864",
                "64MiB|67108864",
                "1.5k|1536",
                "4,096|4096",
                "No limit|9223372036854775807"
            })
    void readsASize(String typed, long bytes) {
        assertThat(TailSettings.parseBytes(typed)).isEqualTo(bytes);
    }

    @Test
    void refusesLimitsThatWouldStallAStream() {
        assertProblem("problem.maxFiles", () -> TailSettings.parseFiles("0"));
        assertProblem("problem.maxBytes", () -> TailSettings.parseBytes("0m"));
        assertProblem("problem.subBatch", () -> TailSettings.parseSubBatch("-3"));
        assertProblem("problem.trigger", () -> TailSettings.parseTrigger("2 fortnights"));
        assertProblem("problem.number.ambiguous", () -> TailSettings.parseTrigger("1,500 ms"));
    }
}
