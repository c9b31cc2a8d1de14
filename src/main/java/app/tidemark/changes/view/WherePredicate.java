package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.Condition;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ColumnType;
import com.google.common.base.Suppliers;
import java.util.IdentityHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;

/** Tests stored rows against the user's condition. Spark is started only for a part that needs it. Not thread-safe. */
public final class WherePredicate implements Predicate<StoredRow> {
    private final WhereClause where;
    private final Supplier<? extends Predicate<StoredRow>> inSpark;
    private final IdentityHashMap<RowLayout, Predicate<StoredRow>> byLayout = new IdentityHashMap<>();

    /** @param inSpark tests the whole condition */
    public WherePredicate(WhereClause where, Supplier<? extends Predicate<StoredRow>> inSpark) {
        this.where = where;
        this.inSpark = inSpark;
    }

    /** Rejects an invalid condition now, instead of at the first row. */
    public static WherePredicate of(WhereClause where, SparkEngine engine, Cancellation cancellation) {
        Supplier<SqlCondition> inSpark = Suppliers.memoize(
                () -> SqlCondition.compile(engine.session(cancellation), where.sql(), where.columns()));
        if (where.needsSpark()) {
            requireNonNull(inSpark.get());
        }
        return new WherePredicate(where, inSpark);
    }

    /** The condition for the rows of a layout. A layout has Spark's own types, and so shows a collation. */
    public static Condition bind(WhereClause where, RowLayout layout) {
        boolean plain = layout.schema().fields().stream()
                        .noneMatch(field -> field.type().contains(ColumnType.Kind.OTHER))
                && DataType.equalsIgnoreNullability(
                        layout.sparkType(), SparkTypes.withFeedColumns(SparkTypes.of(layout.schema())));
        return where.bindTo(layout.schema(), plain);
    }

    @Override
    public boolean test(StoredRow row) {
        return byLayout.computeIfAbsent(row.layout(), this::compile).test(row);
    }

    private Predicate<StoredRow> compile(RowLayout layout) {
        Condition condition = bind(where, layout);
        Predicate<StoredRow> known = row -> row.matches(condition);
        return condition.isExact() ? known : known.and(inSpark.get());
    }
}
