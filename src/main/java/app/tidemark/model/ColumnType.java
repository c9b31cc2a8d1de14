package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The type of a column or of a nested field. Its {@code toString} is the type as Spark SQL spells it.
 *
 * @param children a struct's fields, an array's element, or a map's key and value
 */
public record ColumnType(Kind kind, String sql, int precision, int scale, List<Field> children)
        implements Serializable {
    private static final Pattern DECIMAL_TYPE = Pattern.compile("decimal\\(\\s*(\\d{1,2})\\s*,\\s*(\\d{1,2})\\s*\\)");

    public static final ColumnType STRING = of("string");
    /** For a column that is known only by its name. */
    public static final ColumnType UNKNOWN = of("");

    public enum Kind {
        BOOLEAN("boolean"),
        BYTE("tinyint"),
        SHORT("smallint"),
        INTEGER("int"),
        LONG("bigint"),
        FLOAT("float"),
        DOUBLE("double"),
        DECIMAL("decimal"),
        STRING("string"),
        BINARY("binary"),
        DATE("date"),
        TIMESTAMP("timestamp"),
        TIMESTAMP_NTZ("timestamp_ntz"),
        VOID("void"),
        STRUCT("struct"),
        ARRAY("array"),
        MAP("map"),
        /** Any type that Tidemark knows only by its spelling, and leaves to Spark, such as variant. */
        OTHER("");

        private final String sql;

        Kind(String sql) {
            this.sql = sql;
        }
    }

    /** Reads a primitive type in Spark SQL's spelling, or in the log's. Anything else, nested types too, is {@link Kind#OTHER}. */
    public static ColumnType of(String text) {
        Matcher decimal = DECIMAL_TYPE.matcher(text.equals("decimal") ? "decimal(10,0)" : text);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            return new ColumnType(Kind.DECIMAL, text, precision, Integer.parseInt(decimal.group(2)), List.of());
        }
        return Stream.of(Kind.values())
                .filter(kind -> kind.sql.equals(text)
                        || kind.name().toLowerCase(Locale.ROOT).equals(text))
                .findFirst()
                .map(kind -> new ColumnType(kind, kind.sql, 0, 0, List.of()))
                .orElseGet(() -> new ColumnType(Kind.OTHER, text, 0, 0, List.of()));
    }

    /** @param kind a struct, an array or a map */
    public static ColumnType nested(Kind kind, List<Field> children) {
        String sql = children.stream()
                .map(child ->
                        kind == Kind.STRUCT ? quotedIfNeeded(child.name()) + ":" + child.type() : child.type().sql)
                .collect(joining(",", kind.sql + "<", ">"));
        return new ColumnType(kind, sql, 0, 0, List.copyOf(children));
    }

    private static String quotedIfNeeded(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
    }

    /** The type without its parameters: "decimal" for decimal(10,2). */
    public String baseName() {
        return kind == Kind.OTHER ? sql.replaceFirst("(?s)[(<].*", "") : kind.sql;
    }

    public boolean isWholeNumber() {
        return kind == Kind.BYTE || kind == Kind.SHORT || kind == Kind.INTEGER || kind == Kind.LONG;
    }

    public boolean isNumber() {
        return isWholeNumber() || isFloating() || kind == Kind.DECIMAL;
    }

    public boolean isFloating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    public boolean isNested() {
        return sql.indexOf('<') >= 0;
    }

    /** Whether this type, or that of a field at any depth, is of some kind. */
    public boolean contains(Kind wanted) {
        return kind == wanted
                || children.stream().anyMatch(child -> child.type().contains(wanted));
    }

    @Override
    public String toString() {
        return sql;
    }
}
