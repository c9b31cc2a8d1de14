package app.tidemark.condition;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.parse.DoubleQuotedColumns;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The SQL condition that a user typed.
 *
 * @param sql as {@link #normalize} returns it
 * @param columns the columns that it may name
 * @param zone the time zone of a time that has none
 * @param defaultSemantics false if a Spark setting may change what it means, so that only Spark can evaluate it
 */
public record WhereClause(String sql, Schema columns, ZoneId zone, boolean defaultSemantics)
        implements ScanFilter, Serializable {
    public static final int MAX_LENGTH = 100_000;
    private static final Pattern CHANGES_SEMANTICS = Pattern.compile(
            "(?i)spark\\.sql\\.(ansi|legacy|parser|caseSensitive|timestampType|decimalOperations|.*collation).*");

    /** @param sparkProperties the names of the Spark settings that the user has made */
    public static WhereClause of(String typed, Schema columns, ZoneId zone, Set<String> sparkProperties) {
        if (typed.length() > MAX_LENGTH) {
            throw ErrorCode.WHERE_TOO_LONG.exception(MAX_LENGTH);
        }
        boolean defaults = sparkProperties.stream().noneMatch(CHANGES_SEMANTICS.asMatchPredicate());
        return new WhereClause(normalize(typed, columns), columns, zone, defaults);
    }

    /** Removes a leading WHERE and a trailing semicolon, and puts double-quoted column names in backticks. */
    public static String normalize(String sql, Schema columns) {
        return new DoubleQuotedColumns(
                        sql.strip().replaceFirst("(?i)^where\\s+", "").replaceFirst(";$", ""), columns)
                .inBackticks();
    }

    /** Whether any part of it must go to Spark. */
    public boolean needsSpark() {
        return !bindTo(columns, true).isExact();
    }

    public boolean namesImages() {
        return ImageColumns.areNamedIn(sql, columns);
    }

    /**
     * The same condition for a row that has both images of its change in front. Bound to any other row, a part that names an
     * image is unknown.
     */
    public WhereClause withImages() {
        return new WhereClause(sql, ImageColumns.addTo(columns), zone, defaultSemantics);
    }

    @Override
    public Condition bindTo(TableDefinition table) {
        return bindTo(table.schema(), !table.needsSpark());
    }

    /** @param plainStrings false if a string column may have a collation or padding */
    public Condition bindTo(Schema own, boolean plainStrings) {
        Condition parsed = defaultSemantics ? new ConditionParser(columns, own, zone).parse(sql) : Truth.UNKNOWN;
        Predicate<ColumnPath> isOwnString =
                column -> column.type().kind() == ColumnType.Kind.STRING && !column.isFeedColumnOf(own);
        return plainStrings
                ? parsed
                : parsed.mapLeaves(leaf -> leaf.columns().anyMatch(isOwnString) ? Truth.UNKNOWN : leaf);
    }
}
