package app.tidemark.teach;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.export.JsonValues;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import app.tidemark.model.ValueFormatter;
import app.tidemark.parse.NumberParser;
import app.tidemark.text.UserInput;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An edit in the playground's grid, as a SQL statement.
 *
 * @param rowCondition the condition that must match exactly one row, or "" for a new row
 */
public record RowEdit(String statement, String rowCondition) {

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
            return NumberParser.parse(column, UserInput.clean(typed)).toPlainString();
        }
        return column.is(ColumnType.Kind.STRING)
                ? SqlQuoting.literal(typed)
                : "CAST(" + SqlQuoting.literal(UserInput.clean(typed)) + " AS " + column.type() + ")";
    }
}
