package app.tidemark.condition;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionParserTest {
    private static final Schema COLUMNS = new Schema(List.of(
            new Field("id", ColumnType.of("bigint")),
            new Field("name", ColumnType.STRING),
            new Field("end", ColumnType.of("int")),
            new Field("day", ColumnType.of("date")),
            new Field("wide", ColumnType.of("decimal(38,0)"))));

    private static Condition parse(String sql) {
        return WhereClause.of(sql, COLUMNS, ZoneOffset.UTC, Set.of()).bindTo(COLUMNS, true);
    }

    private static boolean passes(String sql, long id, String name) {
        return parse(sql).test(Arrays.<Object>asList(id, name, 1L, null, null)::get);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "upper(name) = 'A'",
                "name = 5",
                "id = 'five'",
                "id = 1 -- AND id = 2",
                "id = 1 /* ' */ AND name = 'x'",
                "name = 'a\\nb'",
                "name = 'it''s'",
                "name = r'a\\' AND id = 2",
                "name LIKE 'a!%' ESCAPE '!'",
                "id IN (1, '2')",
                "id IN ()",
                "day = '2024-02-30'",
                "day > '2024-01-01 05:00:00'",
                "wide = 0.5",
                "missing = 1",
                "id = 1 OR f(id)",
                "id = NULL AND (",
                "id + 1 = 2",
                "id",
                "CASE WHEN end > 1 AND id = 2 AND true THEN true END",
                "NOT (id = 2 AND f(id))"
            })
    void whatIsNotCertainIsLeftToSparkAndRejectsNoRow(String sql) {
        assertThat(parse(sql).isExact()).isFalse();
        assertThat(passes(sql, 2, "b")).isTrue();
        assertThat(passes(sql, 7, null)).isTrue();
    }

    @Test
    void theKnownPartsBesideAnUnknownOneStillRejectRows() {
        String sql = "WHERE ID between 1 and 3 AND upper(name) IN ('A', 'B') and not (f(id) OR \"name\" = 'c');";
        assertThat(parse(sql).isExact()).isFalse();
        assertThat(List.of(passes(sql, 2, "x"), passes(sql, 4, "x"), passes(sql, 2, "c")))
                .containsExactly(true, false, false);
    }

    @Test
    void aSparkSettingThatChangesTheMeaningOfSqlSendsEverythingToSpark() {
        Function<String, Boolean> needsSpark =
                setting -> WhereClause.of("id = 1", COLUMNS, ZoneOffset.UTC, Set.of(setting))
                        .needsSpark();
        assertThat(needsSpark.apply("spark.sql.ansi.enabled")).isTrue();
        assertThat(needsSpark.apply("spark.sql.shuffle.partitions")).isFalse();
    }

    @Test
    void deepNestingAndHostilePatternsNeitherOverflowNorHang() {
        assertThat(parse("(".repeat(20_000) + "id = 1" + ")".repeat(20_000))).isEqualTo(Truth.UNKNOWN);
        assertThat(passes("name LIKE '" + "%a".repeat(200) + "b'", 1, "a".repeat(5_000)))
                .isFalse();
    }
}
