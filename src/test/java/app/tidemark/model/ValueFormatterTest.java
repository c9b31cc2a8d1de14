package app.tidemark.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueFormatterTest {
    private final ValueFormatter text = new ValueFormatter(ZoneId.of("America/Sao_Paulo"));

    @Test
    void differentStringsAreNeverDisplayedAlike() {
        List<String> shown = Stream.of(
                        null,
                        "null",
                        "NULL",
                        "",
                        "\"\"",
                        " ",
                        "a",
                        "a ",
                        "\"a \"",
                        "a\nb",
                        "a\\nb",
                        "a b",
                        "a\u00a0b",
                        "a\u200b")
                .map(text::format)
                .toList();
        assertThat(shown)
                .doesNotHaveDuplicates()
                .startsWith("null", "\"null\"", "\"NULL\"", "\"\"")
                .noneMatch(cell -> cell.contains("\n"));
    }

    @Test
    void numbersKeepEveryDigit() {
        assertThat(text.format(new BigDecimal("1234567890123456789012345678.0123456789")))
                .isEqualTo("1234567890123456789012345678.0123456789");
        assertThat(text.format(new BigDecimal("0E-10"))).isEqualTo("0.0000000000");
        assertThat(text.format(0.1f)).isEqualTo("0.1");
    }

    @Test
    void anInstantCarriesItsOffsetAndAWallTimeDoesNot() {
        assertThat(text.format(Instant.parse("2024-03-10T07:30:00.123456Z")))
                .isEqualTo("2024-03-10 04:30:00.123456 -03:00");
        assertThat(text.format(LocalDateTime.parse("2024-03-10T02:30"))).isEqualTo("2024-03-10 02:30:00");
    }

    @Test
    void nestedValuesShowTheirShape() {
        Value struct = new Value.Struct(
                List.of("tags", "sizes", "blob"),
                List.of(
                        Arrays.asList("a", null),
                        new Value.MapEntries(List.of("k"), List.of(1L)),
                        Value.Binary.of(new byte[] {0, -1})));
        assertThat(text.format(struct)).isEqualTo("{tags: [\"a\", null], sizes: {\"k\" => 1}, blob: 0x00ff}");
    }

    @Test
    void aLongValueIsCutWithAMarkAndNeverInsideACharacter() {
        assertThat(text.formatTruncated(3, "abc")).isEqualTo("abc");
        assertThat(text.formatTruncated(3, "ab😀😀")).isEqualTo("ab…");
    }

    @Test
    void aDifferenceGoesDownToTheFieldOfAStruct() {
        BinaryOperator<Object> address = (city, zip) ->
                new Value.Struct(List.of("at"), List.of(new Value.Struct(List.of("city", "zip"), List.of(city, zip))));
        assertThat(ValueDiff.between(address.apply("Recife", 1L), address.apply("Recife", 2L)))
                .containsExactly(new ValueDiff("at.zip", 1L, 2L));
    }
}
