package app.tidemark.stream.sink;

import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.store.RowFrame;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Sql;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.checkpoint.Checkpoint;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Appends every change row to a Delta table, as an audit log. Exactly once. */
public final class AppendSink implements Sink {
    public static final String BATCH_ID = "_batch_id";
    public static final String PROCESSED_AT = "_processed_at";

    private final TargetTable target;
    private final Destination options;

    public AppendSink(Engine engine, Checkpoint<?> checkpoint) {
        target = new TargetTable(engine, checkpoint);
        options = checkpoint.state().destination();
    }

    @Override
    public Optional<TargetReconciler<?>> reconciler() {
        return target.reconciler();
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema columns = batch.columns();
        for (String own : List.of(BATCH_ID, PROCESSED_AT)) {
            if (columns.named(own).isPresent()) {
                throw Problem.of("problem.target.ownColumn", own);
            }
        }
        StructType common = SparkTypes.common(columns, batch.store().layouts());
        StructType withFeed = SparkTypes.withFeedColumns(common);
        target.prepare(withFeed.add(BATCH_ID, DataTypes.LongType).add(PROCESSED_AT, DataTypes.TimestampType));
        if (batch.blocks().isEmpty()) {
            return;
        }
        target.allow(common, options.mergeSchema());
        RowProjection convert = new RowProjection(
                target.session(),
                (rows, layout) -> rows.select(Stream.concat(
                                SparkTypes.converted(layout, columns, common).stream(),
                                SparkTypes.feedColumns(layout).stream())
                        .toArray(Column[]::new)));
        SubBatch.cut(batch, subBatchRows, part -> {
            cancellation.check();
            try (RowFrame frame = new RowFrame(target.session(), withFeed)) {
                batch.forEachRow(part, row -> frame.add(convert.apply(row)));
                target.once(part.index(), part.last(), () -> append(frame.toDataset(), batch.id()));
            }
            partWritten.run();
        });
        if (options.optimizeEvery() > 0 && (batch.id() + 1) % options.optimizeEvery() == 0) {
            target.session().sql("OPTIMIZE " + Sql.table(target.location()));
        }
    }

    private void append(Dataset<Row> rows, long batchId) {
        rows.withColumn(BATCH_ID, lit(batchId))
                .withColumn(PROCESSED_AT, lit(Instant.now()))
                .write()
                .format("delta")
                .mode(SaveMode.Append)
                .option("mergeSchema", options.mergeSchema())
                .save(target.name());
    }
}
