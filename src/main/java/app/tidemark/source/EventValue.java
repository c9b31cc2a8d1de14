package app.tidemark.source;

import app.tidemark.tail.SourceColumn;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column value of a source event.
 *
 * @param type a Spark SQL type name, or {@link #JSON}
 * @param text the value, with times in ISO 8601 and bytes in Base64
 * @param declared false for a JSON field, which may have another type in the next event
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"name", "type", "text", "declared"})
public record EventValue(String name, String type, @Nullable String text, boolean declared) {
    /** An object, an array, or a number that no other type holds. It is kept as text. */
    public static final String JSON = "json";

    public static final String STRING = "string";
    public static final String BIGINT = "bigint";
    public static final String DOUBLE = "double";
    public static final String BINARY = "binary";

    private static final int DOUBLE_DIGITS = 15;

    public static EventValue of(SourceColumn column, @Nullable Object value) {
        String text = value instanceof byte[] bytes
                ? Base64.getEncoder().encodeToString(bytes)
                : value == null ? null : value.toString();
        return new EventValue(column.origin(), column.type(), text, true);
    }

    /** Converts the fields of a JSON object. Null fields are left out, because they have no type. */
    public static List<EventValue> fieldsOf(JsonNode object) {
        return object.properties().stream()
                .filter(field -> !field.getValue().isNull())
                .map(field -> ofField(field.getKey(), field.getValue()))
                .toList();
    }

    private static EventValue ofField(String name, JsonNode value) {
        return new EventValue(name, typeOf(value), value.isContainerNode() ? value.toString() : value.asText(), false);
    }

    private static String typeOf(JsonNode value) {
        if (value.isIntegralNumber()) {
            return value.canConvertToLong() ? BIGINT : JSON;
        }
        if (value.isNumber()) {
            return value.isDouble() || isDouble(value.decimalValue()) ? DOUBLE : JSON;
        }
        return value.isBoolean() ? "boolean" : value.isTextual() ? STRING : JSON;
    }

    /** Whether a double holds the number without losing a digit. */
    private static boolean isDouble(BigDecimal number) {
        double near = number.doubleValue();
        return Double.isFinite(near)
                && (BigDecimal.valueOf(near).compareTo(number) == 0
                        || (number.precision() <= DOUBLE_DIGITS && Math.abs(near) >= Double.MIN_NORMAL));
    }
}
