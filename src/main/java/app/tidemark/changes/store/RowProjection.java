package app.tidemark.changes.store;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Schema;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.LogicalRDD;
import scala.jdk.javaapi.CollectionConverters;

/** Applies Spark expressions to stored rows, one at a time and without a Spark job. Not thread-safe. */
public final class RowProjection {
    private final SparkSession spark;
    private final BiFunction<Dataset<Row>, RowLayout, Dataset<Row>> query;
    private final Map<RowLayout, UnaryOperator<InternalRow>> compiled = new HashMap<>();
    // Comparing two layouts by value costs more than projecting a row.
    private final IdentityHashMap<RowLayout, UnaryOperator<InternalRow>> byIdentity = new IdentityHashMap<>();

    /** @param query may only select; it is given the columns of a layout */
    public RowProjection(SparkSession spark, BiFunction<Dataset<Row>, RowLayout, Dataset<Row>> query) {
        this.spark = spark;
        this.query = query;
    }

    /** The result is valid until the next call. */
    public InternalRow apply(StoredRow row) {
        return byIdentity
                .computeIfAbsent(row.layout(), layout -> compiled.computeIfAbsent(layout, this::compile))
                .apply(row.cells());
    }

    /** For a query that selects one boolean. A null is not true. */
    public boolean isTrue(StoredRow row) {
        InternalRow result = apply(row);
        return !result.isNullAt(0) && result.getBoolean(0);
    }

    /** Validates the query against a schema now, instead of failing at the first row. */
    public void check(Schema schema) {
        compiled.computeIfAbsent(
                new RowLayout(schema, SparkTypes.withFeedColumns(SparkTypes.of(schema))), this::compile);
    }

    private UnaryOperator<InternalRow> compile(RowLayout layout) {
        JavaRDD<InternalRow> empty =
                JavaSparkContext.fromSparkContext(spark.sparkContext()).emptyRDD();
        Dataset<Row> none = ((org.apache.spark.sql.classic.SparkSession) spark)
                .internalCreateDataFrame(empty.rdd(), layout.sparkType(), false);
        return compile(query.apply(none, layout).queryExecution().optimizedPlan());
    }

    private static UnaryOperator<InternalRow> compile(LogicalPlan plan) {
        if (plan instanceof LogicalRDD) {
            return row -> row;
        }
        if (plan instanceof Project project) {
            List<Expression> expressions = CollectionConverters.asJava(project.projectList()).stream()
                    .map(Expression.class::cast)
                    .toList();
            if (expressions.stream().noneMatch(SubqueryExpression::hasSubquery)) {
                UnaryOperator<InternalRow> child = compile(project.child());
                UnsafeProjection projection = UnsafeProjection.create(
                        CollectionConverters.asScala(expressions).toSeq(),
                        project.child().output());
                projection.initialize(0);
                return row -> projection.apply(child.apply(row));
            }
        }
        throw ErrorCode.WHERE_NOT_PER_ROW.exception();
    }
}
