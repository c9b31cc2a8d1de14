package app.tidemark.log;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.condition.WhereClause;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileStatisticsTest {
    private static boolean mayMatch(String type, String json, boolean vector, String sql) {
        Schema schema = new Schema(List.of(new Field("c", ColumnType.of(type))));
        return WhereClause.of(sql, schema, ZoneOffset.UTC, Set.of())
                .bindTo(schema, true)
                .mayMatch(new FileStatistics(json, vector).ranges());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            bigint        | 3                          | 9                          | c = 9                               | true
            bigint        | 3                          | 9                          | c > 9 OR c < 3 OR c IN (1, 10)      | false
            string        | "abc"                      | "abd"                      | c = 'abdzzz'                        | true
            string        | "abc"                      | "abd\uFFFD"                | c = 'abd\uD83D\uDE00'               | true
            string        | "abc"                      | "abd\u007Fx"               | c LIKE 'abe%'                       | false
            string        | "abc"                      | "abd"                      | c < 'abc' OR c > 'abe'              | false
            timestamp     | "2024-01-01T00:00:00.000Z" | "2024-01-01T00:00:00.123Z" | c = '2024-01-01 00:00:00.123999'    | true
            timestamp     | "2024-01-01T00:00:00.000Z" | "2024-01-01T00:00:00.123Z" | c > '2024-01-02'                    | false
            timestamp_ntz | "2024-01-01"               | "2024-01-02"               | c > '2025-01-01'                    | true
            double        | 1.0                        | 1.1                        | c = 1.100000023841858               | true
            decimal(30,2) | 1.0E20                     | 1.0E20                     | c = 100000000000000000000.01        | true
            decimal(9,2)  | 1.25                       | 1.25                       | c <> 1.25                           | true
            decimal(9,2)  | 1.25                       | 7.5                        | c > 8                               | false
            date          | "2024-01-01"               | "2024-01-31"               | c = '2024-02-01'                    | false
            """)
    void boundsThatAWriterCutOrRoundedLoseNoRow(String type, String min, String max, String sql, boolean expected) {
        String json = "{\"minValues\":{\"c\":" + min + "},\"maxValues\":{\"c\":" + max + "}}";
        assertThat(mayMatch(type, json, false, sql)).isEqualTo(expected);
    }

    @Test
    void nullCountsAreTrustedOnlyWithoutADeletionVector() {
        String allNull = "{\"numRecords\":4,\"nullCount\":{\"c\":4}}";
        assertThat(mayMatch("int", allNull, false, "c IS NOT NULL")).isFalse();
        assertThat(mayMatch("int", allNull, true, "c IS NOT NULL")).isTrue();
        assertThat(mayMatch("int", allNull.replace("4}", "0}"), false, "c IS NULL"))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "null", "[]", "{\"minValues\":{\"c\":\"x\"},\"nullCount\":{\"c\":-1}}"})
    void missingOrDamagedStatisticsRuleNothingOut(String json) {
        assertThat(mayMatch("int", json, false, "c = 1 AND c IS NULL")).isTrue();
    }
}
