package app.tidemark.teach;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.export.JsonValues;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import app.tidemark.model.ValueFormatter;
import app.tidemark.text.UserInput;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An edit in the playground's grid, as a SQL statement.
 *
 * @param rowCondition the condition that must match exactly one row, or "" for a new row
 */
public record RowEdit(String statement, String rowCondition) {
    private static final Pattern THOUSANDS_SEPARATED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([,. ])\\d{3}(\\1\\d{3})*(?!\\1)([.,]\\d+)?");

    public static RowEdit update(ChangeRow row, Field column, String typed) {
        return new RowEdit(
                "UPDATE orders SET " + SqlQuoting.identifierIfNeeded(column.name()) + " = " + literal(column, typed)
                        + " WHERE " + conditionFor(row),
                conditionFor(row));
    }

    public static RowEdit delete(ChangeRow row) {
        return new RowEdit("DELETE FROM orders WHERE " + conditionFor(row), conditionFor(row));
    }

    /** @param typed one text for each column */
    public static RowEdit insert(Schema schema, List<String> typed) {
        Stream<String> values = IntStream.range(0, schema.size())
                .mapToObj(i -> literal(schema.fields().get(i), typed.get(i)));
        return new RowEdit(values.collect(joining(", ", "INSERT INTO orders VALUES (", ")")), "");
    }

    /** Formats a value as a user would type it. */
    public static String editableText(@Nullable Object value) {
        return value == null ? "" : JsonValues.text(value);
    }

    private static String conditionFor(ChangeRow row) {
        return row.schema().named("id").map(List::of).orElse(row.schema().fields()).stream()
                .filter(field -> !(row.get(field) instanceof Value || row.get(field) instanceof List))
                .map(field -> SqlQuoting.identifierIfNeeded(field.name()) + comparison(row.get(field)))
                .collect(joining(" AND "));
    }

    private static String comparison(@Nullable Object value) {
        return value == null
                ? " IS NULL"
                : " = " + (value instanceof Long ? value.toString() : SqlQuoting.literal(editableText(value)));
    }

    private static String literal(Field column, String typed) {
        if (typed.isBlank() || typed.strip().equalsIgnoreCase(ValueFormatter.NULL)) {
            return "NULL";
        }
        if (column.type().isNumber()) {
            return parseNumber(column, UserInput.clean(typed)).toPlainString();
        }
        return column.is(ColumnType.Kind.STRING)
                ? SqlQuoting.literal(typed)
                : "CAST(" + SqlQuoting.literal(UserInput.clean(typed)) + " AS " + column.type() + ")";
    }

    /** Parses a number with a decimal point or comma. Rejects digits that the column would round away. */
    private static BigDecimal parseNumber(Field column, String typed) {
        ColumnType type = column.type();
        int places = column.is(ColumnType.Kind.DECIMAL) ? type.scale() : type.isWholeNumber() ? 0 : Integer.MAX_VALUE;
        Matcher grouped = THOUSANDS_SEPARATED.matcher(typed);
        if (places > 0 && typed.matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
            throw ErrorCode.NUMBER_AMBIGUOUS.exception(typed, typed.replace(",", ""), typed.replace(',', '.'));
        }
        boolean thousands = grouped.matches() && (places == 0 || !typed.matches("[+-]?\\d+\\.\\d+"));
        String plain = (thousands ? typed.replace(grouped.group(1), "") : typed).replace(',', '.');
        if (!plain.matches("[+-]?(\\d{1,38}\\.?\\d{0,38}|\\.\\d{1,38})")
                || new BigDecimal(plain).stripTrailingZeros().scale() > places) {
            throw ErrorCode.INVALID_CELL.exception(typed, column.name(), column.type());
        }
        return new BigDecimal(plain);
    }
}
