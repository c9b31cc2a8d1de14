package app.tidemark.stream.sink;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.to_json;

import app.tidemark.changes.read.SnapshotReader;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.Timeline;
import app.tidemark.storage.TableRef;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** How a mirror compares with a version of its source, row by row and counting duplicates. */
public record MirrorComparison(long version, long rows, long missing, long extra, boolean sameColumns) {

    /** Compares a tail's mirror with the last source version that it holds in full. */
    public static MirrorComparison of(SparkEngine engine, TailState<?> state, Cancellation cancellation) {
        if (state.targetId().isEmpty()
                || !(state.position() instanceof DeltaOffset at)
                || at.snapshot()
                || at.index() > 0
                || state.pending() != null) {
            throw ErrorCode.VERIFY_PARTIAL_VERSION.exception();
        }

        Timeline source = new TableLog(new TableRef(engine.connections().parseStored(state.table()))).refresh();
        long version = at.version() - 1;
        TableRef target = TargetChecks.locationOf(state.destination(), engine.connections());
        return engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, target.logFolder());
            Dataset<Row> expected = SnapshotReader.rows(engine, spark, source, version);
            Dataset<Row> actual =
                    spark.read().format("delta").load(target.path().toHadoopString());
            if (!expected.schema().sameType(actual.schema())) {
                return new MirrorComparison(version, 0, 0, 0, false);
            }
            Row sums = tagged(expected, 1, 0)
                    .union(tagged(actual, 0, 1))
                    .groupBy("row")
                    .agg(sum("source").as("source"), sum("target").as("target"))
                    .selectExpr(
                            "coalesce(sum(source), 0)",
                            "coalesce(sum(greatest(source - target, 0)), 0)",
                            "coalesce(sum(greatest(target - source, 0)), 0)")
                    .first();
            return new MirrorComparison(version, sums.getLong(0), sums.getLong(1), sums.getLong(2), true);
        });
    }

    /** Converts each row to JSON, since Spark can't group by a map or a variant. */
    private static Dataset<Row> tagged(Dataset<Row> rows, int source, int target) {
        String micros = "yyyy-MM-dd HH:mm:ss.SSSSSS";
        Map<String, String> exact = Map.of("timestampFormat", micros + "XXXXX", "timestampNTZFormat", micros);
        return rows.select(
                to_json(struct(col("*")), exact).as("row"),
                lit(source).as("source"),
                lit(target).as("target"));
    }

    public boolean isEqual() {
        return sameColumns && missing == 0 && extra == 0;
    }

    public String inWords() {
        if (!sameColumns) {
            return Text.of("verify.columns", version);
        }
        return isEqual() ? Text.of("verify.equal", version, rows) : Text.of("verify.differs", version, missing, extra);
    }
}
