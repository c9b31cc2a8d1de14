package app.tidemark.changes.store;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Schema;
import java.io.Serializable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.LogicalRDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Applies Spark expressions to stored rows, one at a time and without a Spark job. Not thread-safe. */
public final class RowProjection {
    private final Function<RowLayout, List<Step>> planner;
    private final Map<RowLayout, UnaryOperator<InternalRow>> compiled = new HashMap<>();
    // Comparing two layouts by value costs more than projecting a row.
    private final IdentityHashMap<RowLayout, UnaryOperator<InternalRow>> byIdentity = new IdentityHashMap<>();

    private record Step(Seq<Expression> expressions, Seq<Attribute> input) implements Serializable {}

    /** A projection that has been planned for some layouts, and so works on an executor, which has no session. */
    public static final class Planned implements Serializable {
        private static final long serialVersionUID = 1;
        private final List<RowLayout> layouts;
        private final List<List<Step>> plans;

        private Planned(List<RowLayout> layouts, List<List<Step>> plans) {
            this.layouts = layouts;
            this.plans = plans;
        }

        public RowProjection open() {
            return new RowProjection(layout -> plans.get(layouts.indexOf(layout)));
        }
    }

    /** @param query may only select; it is given the columns of a layout */
    public RowProjection(SparkSession spark, BiFunction<Dataset<Row>, RowLayout, Dataset<Row>> query) {
        this(layout -> {
            JavaRDD<InternalRow> empty =
                    JavaSparkContext.fromSparkContext(spark.sparkContext()).emptyRDD();
            Dataset<Row> none = ((org.apache.spark.sql.classic.SparkSession) spark)
                    .internalCreateDataFrame(empty.rdd(), layout.sparkType(), false);
            return stepsOf(query.apply(none, layout).queryExecution().optimizedPlan());
        });
    }

    private RowProjection(Function<RowLayout, List<Step>> planner) {
        this.planner = planner;
    }

    public Planned plannedFor(List<RowLayout> layouts) {
        return new Planned(List.copyOf(layouts), layouts.stream().map(planner).toList());
    }

    /** The result is valid until the next call. */
    public InternalRow apply(TypedRow row) {
        return byIdentity
                .computeIfAbsent(row.layout(), layout -> compiled.computeIfAbsent(layout, this::compile))
                .apply(row.cells());
    }

    /** For a query that selects one boolean. A null is not true. */
    public boolean isTrue(TypedRow row) {
        InternalRow result = apply(row);
        return !result.isNullAt(0) && result.getBoolean(0);
    }

    /** Validates the query against a schema now, instead of failing at the first row. */
    public void check(Schema schema) {
        compiled.computeIfAbsent(
                new RowLayout(schema, SparkTypes.withFeedColumns(SparkTypes.of(schema))), this::compile);
    }

    private UnaryOperator<InternalRow> compile(RowLayout layout) {
        UnaryOperator<InternalRow> all = row -> row;
        for (Step step : planner.apply(layout)) {
            UnaryOperator<InternalRow> earlier = all;
            UnsafeProjection projection = UnsafeProjection.create(step.expressions(), step.input());
            projection.initialize(0);
            all = row -> projection.apply(earlier.apply(row));
        }
        return all;
    }

    private static List<Step> stepsOf(LogicalPlan plan) {
        if (plan instanceof LogicalRDD) {
            return List.of();
        }
        if (plan instanceof Project project) {
            List<Expression> expressions = CollectionConverters.asJava(project.projectList()).stream()
                    .map(Expression.class::cast)
                    .toList();
            if (expressions.stream().noneMatch(SubqueryExpression::hasSubquery)) {
                Step last = new Step(
                        CollectionConverters.asScala(expressions).toList(),
                        project.child().output().toList());
                return Stream.concat(stepsOf(project.child()).stream(), Stream.of(last))
                        .toList();
            }
        }
        throw ErrorCode.WHERE_NOT_PER_ROW.exception();
    }
}
