package app.tidemark.changes.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SortKeyTest {
    private static void assertAscending(Object... values) {
        for (int i = 1; i < values.length; i++) {
            assertThat(Arrays.compareUnsigned(SortKey.of(values[i - 1]), SortKey.of(values[i])))
                    .as("%s before %s", values[i - 1], values[i])
                    .isNegative();
        }
    }

    @Test
    void numbersOfAnyTypeSortByValueToTheLastDigit() {
        assertAscending(
                null,
                Double.NEGATIVE_INFINITY,
                Long.MIN_VALUE,
                Long.MIN_VALUE + 1,
                new BigDecimal("-0.5"),
                0L,
                0.5f,
                1L,
                new BigDecimal("1.0000000000000000000000000000000000001"),
                Long.MAX_VALUE - 1,
                Long.MAX_VALUE,
                new BigDecimal("9".repeat(37) + "8"),
                new BigDecimal("9".repeat(38)),
                Double.POSITIVE_INFINITY,
                Double.NaN);
    }

    @Test
    void textAndTimesSortInTheirOwnOrder() {
        assertAscending(null, "", "a", "a\0", "ab", "é");
        assertAscending(
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                LocalDate.of(1970, 1, 1),
                LocalDateTime.parse("1970-01-01T00:00:00.000001"));
    }
}
