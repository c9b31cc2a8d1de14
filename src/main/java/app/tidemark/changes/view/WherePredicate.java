package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.RowWithImages;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.changes.store.TypedRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.Condition;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ColumnType;
import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;

/**
 * Tests changes against the user's condition, which passes if it holds for either row. Spark is started only for a part that
 * needs it. Not thread-safe.
 */
public final class WherePredicate implements Predicate<StoredChange> {
    private final WhereClause where;
    private final boolean namesImages;
    private final Supplier<? extends Predicate<TypedRow>> inSpark;
    private final IdentityHashMap<RowLayout, Predicate<TypedRow>> byLayout = new IdentityHashMap<>();
    private final Map<RowWithImages.Parts, RowLayout> combinedLayouts = new HashMap<>();

    /** @param inSpark tests the whole condition */
    public WherePredicate(WhereClause where, Supplier<? extends Predicate<TypedRow>> inSpark) {
        this.where = asTested(where);
        this.namesImages = where.namesImages();
        this.inSpark = inSpark;
    }

    private static WhereClause asTested(WhereClause where) {
        return where.namesImages() ? where.withImages() : where;
    }

    /** Rejects an invalid condition now, instead of at the first row. */
    public static WherePredicate of(WhereClause where, SparkEngine engine, Cancellation cancellation) {
        WhereClause tested = asTested(where);
        Supplier<SqlCondition> inSpark = Suppliers.memoize(
                () -> SqlCondition.compile(engine.session(cancellation), tested.sql(), tested.columns()));
        if (tested.needsSpark()) {
            requireNonNull(inSpark.get());
        }
        return new WherePredicate(where, inSpark);
    }

    /** The parts of a condition that need Spark, for an executor. Empty if the rows of no layout need any. */
    public static Optional<RowProjection.Planned> planFor(
            SparkSession spark, WhereClause where, List<RowLayout> stored) {
        WhereClause tested = asTested(where);
        List<RowLayout> layouts = (where.namesImages() ? RowWithImages.layoutsFor(stored) : stored)
                .stream().filter(layout -> !bind(tested, layout).isExact()).toList();
        return layouts.isEmpty()
                ? Optional.empty()
                : Optional.of(SqlCondition.compile(spark, tested.sql(), tested.columns())
                        .plannedFor(layouts));
    }

    /** The condition for the rows of a layout. A layout has Spark's own types, and so shows a collation. */
    private static Condition bind(WhereClause where, RowLayout layout) {
        boolean plain = layout.schema().fields().stream()
                        .noneMatch(field -> field.type().contains(ColumnType.Kind.OTHER))
                && DataType.equalsIgnoreNullability(
                        layout.sparkType(), SparkTypes.withFeedColumns(SparkTypes.of(layout.schema())));
        return where.bindTo(layout.schema(), plain);
    }

    /** Whether it must be tested on an update as a whole, and not on each row of it. */
    boolean namesImages() {
        return namesImages;
    }

    @Override
    public boolean test(StoredChange change) {
        return change.anyRow(row -> {
            TypedRow tested = namesImages ? withImages(row, change) : row;
            return byLayout.computeIfAbsent(tested.layout(), this::compile).test(tested);
        });
    }

    private TypedRow withImages(StoredRow row, StoredChange change) {
        RowLayout layout = combinedLayouts.computeIfAbsent(
                RowWithImages.Parts.of(row, change.before(), change.after()), RowWithImages.Parts::combined);
        return new RowWithImages(layout, row, change.before(), change.after());
    }

    private Predicate<TypedRow> compile(RowLayout layout) {
        Condition condition = bind(where, layout);
        Predicate<TypedRow> known = row -> row.matches(condition);
        return condition.isExact() ? known : known.and(inSpark.get());
    }
}
