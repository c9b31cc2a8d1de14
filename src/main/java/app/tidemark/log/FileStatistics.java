package app.tidemark.log;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.SqlOrder;
import app.tidemark.condition.ValueRange;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that the log has for one data file. Writers cut and round them, so each bound is widened until it is
 * certain to hold. A change file has none.
 *
 * @param json "" if there are none
 */
public record FileStatistics(String json, boolean hasDeletionVector) {
    /** The digits that survive a writer that stores a decimal as a double. */
    private static final int DOUBLE_DIGITS = 15;
    /** Times are cut to the millisecond, and some writers also drop the seconds of a historic zone's offset. */
    private static final Duration TIME_MARGIN = Duration.ofMinutes(1);
    /** What writers add to a cut string to keep it above the rest, or leave of a character that they cut in two. */
    private static final Pattern CUT_ENDING = Pattern.compile("[?\\x7F\\x{D800}-\\x{DFFF}\\x{FFFD}\\x{10FFFF}]");

    /** Parses the statistics, and returns the range of any column. Statistics that can't be parsed say nothing. */
    public Function<ColumnPath, ValueRange> ranges() {
        try {
            JsonNode parsed = CommitActions.JSON.readTree(json);
            return column -> rangeOf(parsed, column);
        } catch (JsonProcessingException e) {
            return column -> ValueRange.UNKNOWN;
        }
    }

    private ValueRange rangeOf(JsonNode statistics, ColumnPath column) {
        Function<String, JsonNode> valueIn = group -> {
            JsonNode value = statistics.path(group);
            for (Field field : column.fields()) {
                value = value.path(field.physicalName());
            }
            return value;
        };
        // With a deletion vector, the counts may be of the stored rows or of the live ones.
        long nulls = hasDeletionVector || !SqlOrder.supports(column.type())
                ? -1
                : valueIn.apply("nullCount").asLong(-1);
        return ValueRange.of(
                bound(valueIn.apply("minValues"), column.type(), -1),
                bound(valueIn.apply("maxValues"), column.type(), 1),
                nulls,
                statistics.path("numRecords").asLong(-1));
    }

    /**
     * Floating-point bounds are not used, since those of a column widened from FLOAT are not its values as doubles.
     *
     * @param side -1 for the lower bound, and 1 for the upper
     */
    private static @Nullable Object bound(JsonNode value, ColumnType type, int side) {
        if (type.isWholeNumber()) {
            return value.isIntegralNumber() && value.canConvertToLong() ? value.asLong() : null;
        }
        if (type.kind() == ColumnType.Kind.DECIMAL) {
            return value.isNumber() && Double.isFinite(value.asDouble()) && type.precision() <= DOUBLE_DIGITS
                    ? value.decimalValue().add(BigDecimal.valueOf(side, type.scale()))
                    : null;
        }
        try {
            return value.isTextual() ? bound(value.asText(), type.kind(), side) : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable Object bound(String text, ColumnType.Kind kind, int side) {
        return switch (kind) {
            case STRING -> stringBound(text, side);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> OffsetDateTime.parse(text).toInstant().plus(TIME_MARGIN.multipliedBy(side));
            case TIMESTAMP_NTZ -> LocalDateTime.parse(text).plus(TIME_MARGIN.multipliedBy(side));
            default -> null;
        };
    }

    /** Takes a bound as a mere prefix. The upper one is then the first string after all that have this prefix. */
    private static @Nullable String stringBound(String text, int side) {
        int[] characters = text.codePoints().toArray();
        int length = characters.length;
        while (length > 0
                && CUT_ENDING
                        .matcher(Character.toString(characters[length - 1]))
                        .matches()) {
            length--;
        }
        if (length == 0) {
            return null;
        }
        characters[length - 1] += Math.max(0, side);
        return new String(characters, 0, length);
    }
}
