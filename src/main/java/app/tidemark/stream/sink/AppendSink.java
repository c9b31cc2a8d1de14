package app.tidemark.stream.sink;

import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.Schema;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Appends every change row to a Delta table, as an audit log. Exactly once. */
public final class AppendSink extends DeltaTableSink {
    public static final String BATCH_ID = "_batch_id";
    public static final String PROCESSED_AT = "_processed_at";

    public AppendSink(SparkEngine engine, TailCheckpoint<?> checkpoint) {
        super(engine, checkpoint);
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema columns = batch.columns();
        for (String own : List.of(BATCH_ID, PROCESSED_AT)) {
            if (columns.named(own).isPresent()) {
                throw ErrorCode.TARGET_RESERVED_COLUMN.exception(own);
            }
        }
        StructType common = SparkTypes.common(columns, batch.store().layouts());
        StructType withFeed = SparkTypes.withFeedColumns(common);
        prepare(withFeed.add(BATCH_ID, DataTypes.LongType).add(PROCESSED_AT, DataTypes.TimestampType));
        if (batch.blocks().isEmpty()) {
            return;
        }
        checkSchema(common, destination.mergeSchema());
        RowProjection convert = projection(layout -> Stream.concat(
                SparkTypes.converted(layout, columns, common).stream(), SparkTypes.feedColumns(layout).stream()));
        if (batch.cluster().isPresent()) {
            batch.cluster().get().split(subBatchRows, session(), withFeed, convert, part -> {
                cancellation.check();
                writeOnce(part.index(), part.last(), () -> append(part.rows(), batch));
                partWritten.run();
            });
        } else {
            SubBatch.split(batch, subBatchRows, part -> {
                cancellation.check();
                writeSubBatch(
                        batch,
                        part,
                        withFeed,
                        (data, row) -> data.add(convert.apply(row)),
                        rows -> append(rows, batch));
                partWritten.run();
            });
        }
        if (destination.optimizeEvery() > 0 && (batch.id() + 1) % destination.optimizeEvery() == 0) {
            session().sql("OPTIMIZE " + SqlQuoting.table(location));
        }
    }

    private void append(Dataset<Row> rows, Batch batch) {
        rows.withColumn(BATCH_ID, lit(batch.id()))
                .withColumn(PROCESSED_AT, lit(Instant.now()))
                .write()
                .format("delta")
                .mode(SaveMode.Append)
                .option("mergeSchema", destination.mergeSchema())
                .save(name());
    }
}
