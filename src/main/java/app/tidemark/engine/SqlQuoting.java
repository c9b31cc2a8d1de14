package app.tidemark.engine;

import app.tidemark.model.Value;
import app.tidemark.storage.TableRef;
import app.tidemark.text.Tokenizer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Quotes names, strings and paths for use in Spark SQL. */
public final class SqlQuoting {
    private SqlQuoting() {}

    public static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Adds backticks only if the name needs them, for statements that people read. */
    public static String identifierIfNeeded(String name) {
        return name.matches("[A-Za-z_]\\w*") && !Tokenizer.SQL.isKeyword(name) ? name : identifier(name);
    }

    /** A string literal. */
    public static String literal(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /** A condition that an expression has a cell's value. Empty for a nested value. */
    public static Optional<String> equality(String expression, @Nullable Object value) {
        return value == null
                ? Optional.of(expression + " IS NULL")
                : constant(value).map(text -> expression + " = " + text);
    }

    private static Optional<String> constant(Object value) {
        String text = null;
        if (value instanceof String string) {
            text = literal(string);
        } else if (value instanceof BigDecimal number) {
            text = number.toPlainString();
        } else if (value instanceof Long || value instanceof Boolean) {
            text = value.toString();
        } else if (value instanceof Number) {
            text = "CAST('" + value + "' AS " + (value instanceof Float ? "FLOAT)" : "DOUBLE)");
        } else if (value instanceof Temporal) {
            String type =
                    value instanceof LocalDate ? "DATE" : value instanceof Instant ? "TIMESTAMP" : "TIMESTAMP_NTZ";
            text = type + " '" + value + "'";
        } else if (value instanceof Value.Binary binary) {
            text = "X'" + HexFormat.of().formatHex(binary.toArray()) + "'";
        }
        return Optional.ofNullable(text);
    }

    public static String table(TableRef table) {
        return "delta." + identifier(table.path().toHadoopString());
    }
}
