package app.tidemark.changes.prune;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.condition.Operator;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.SqlOrder;
import app.tidemark.condition.Truth;
import app.tidemark.condition.ValueTest;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes every row that has the key of one of the rows added to it. It may pass other rows too, but it depends only on
 * the key, so all rows with the same key pass or fail together.
 */
public final class KeyFilter implements ScanFilter {
    /** With more values than this in a column, only their smallest and largest are kept. */
    private static final int MAX_VALUES = 100_000;

    private final List<Values> columns;

    private static final class Values {
        private final Field column;
        private final NavigableSet<Object> values = new TreeSet<>(SqlOrder::compare);
        private boolean hasNull;
        private boolean boundsOnly;

        Values(Field column) {
            this.column = column;
        }

        void add(@Nullable Object value) {
            if (value == null) {
                hasNull = true;
                return;
            }
            values.add(value);
            boundsOnly |= values.size() > MAX_VALUES;
            if (boundsOnly) {
                values.subSet(values.first(), false, values.last(), false).clear();
            }
        }

        Condition on(ColumnPath path) {
            Condition present = boundsOnly
                    ? Condition.and(List.of(
                            new ValueTest.Comparison(path, Operator.GREATER_OR_EQUAL, values.first()),
                            new ValueTest.Comparison(path, Operator.LESS_OR_EQUAL, values.last())))
                    : ValueTest.In.of(path, values, false);
            return hasNull ? Condition.or(List.of(present, new Condition.IsNull(path, false))) : present;
        }
    }

    /** @param key columns for which {@link #isComparable} holds, or {@link ColumnPath#ROW_ID} */
    public KeyFilter(List<Field> key) {
        columns = key.stream().map(Values::new).toList();
    }

    /** Whether a column's values compare in the same way under all of some definitions, where those have it. */
    public static boolean isComparable(List<Field> path, Collection<TableDefinition> definitions) {
        ColumnType type = path.get(path.size() - 1).type();
        Predicate<ColumnType> isAlike = own -> own.sql().equals(type.sql())
                || (own.isWholeNumber() && type.isWholeNumber())
                || (own.kind() == ColumnType.Kind.DECIMAL && type.kind() == own.kind() && own.scale() == type.scale());
        return SqlOrder.supports(type)
                && definitions.stream()
                        .allMatch(table -> !(table.needsSpark() && type.kind() == ColumnType.Kind.STRING)
                                && ColumnPath.in(table.schema(), path).map(ColumnPath::type).stream()
                                        .allMatch(isAlike));
    }

    public KeyFilter add(Function<Field, @Nullable Object> row) {
        columns.forEach(column -> column.add(row.apply(column.column)));
        return this;
    }

    @Override
    public Condition bindTo(TableDefinition table) {
        return Condition.and(columns.stream()
                .map(values -> values.column.equals(ColumnPath.ROW_ID)
                        ? values.on(ColumnPath.ofFeed(table.schema(), ColumnPath.ROW_ID))
                        : ColumnPath.in(table.schema(), List.of(values.column))
                                .map(values::on)
                                .orElse(Truth.of(values.hasNull)))
                .toList());
    }
}
