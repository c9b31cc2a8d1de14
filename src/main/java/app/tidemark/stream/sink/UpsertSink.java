package app.tidemark.stream.sink;

import static org.apache.spark.sql.functions.col;

import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** Keeps the latest row of each key in a Delta table, for a source that has no snapshot to mirror. Exactly once. */
public final class UpsertSink extends DeltaTableSink {

    public UpsertSink(SparkEngine engine, TailCheckpoint<?> checkpoint) {
        super(engine, checkpoint);
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema schema = batch.schema();
        List<String> keyNames = destination.key();
        String choices = String.join(", ", schema.names().stream().limit(30).toList());
        List<Field> key = keyNames.stream()
                .map(name -> schema.named(name).orElseThrow(() -> ErrorCode.MIRROR_NO_COLUMN.exception(name, choices)))
                .toList();
        batch.forEachRow(row -> {
            // Rows with a null key would all replace each other.
            if (key.stream().allMatch(column -> row.get(column) == null)) {
                throw ErrorCode.MIRROR_NULL_KEY.exception(String.join(", ", keyNames), batch.id());
            }
        });
        StructType columns = SparkTypes.of(schema);
        prepare(columns);
        checkSchema(columns, true);
        StructType withFeed = SparkTypes.withFeedColumns(columns);
        SubBatch.split(batch, subBatchRows, part -> {
            cancellation.check();
            writeSubBatch(
                    batch, part, withFeed, (data, row) -> data.add(row.cells()), rows -> merge(rows, schema, key));
            partWritten.run();
        });
    }

    private void merge(Dataset<Row> rows, Schema schema, List<Field> key) {
        Column[] keys = key.stream()
                .map(field -> col(SqlQuoting.identifier(field.name())))
                .toArray(Column[]::new);
        // The data is one partition, so these ids give its order. No source column has a feed column's name.
        String order = ChangeRow.COMMIT_VERSION;
        WindowSpec newestFirst = Window.partitionBy(keys).orderBy(col(order).desc());
        Dataset<Row> latest = rows.withColumn(order, functions.monotonically_increasing_id())
                .withColumn(order, functions.row_number().over(newestFirst))
                .where(col(order).equalTo(1));
        Column removes =
                sourceColumn(ChangeRow.CHANGE_TYPE).isin(ChangeType.DELETE.word(), ChangeType.UPDATE_PREIMAGE.word());
        Map<String, Column> values = assignments(schema);
        mergeByKey(latest, key)
                .withSchemaEvolution()
                .whenMatched(removes)
                .delete()
                .whenMatched()
                .update(values)
                .whenNotMatched(functions.not(removes))
                .insert(values)
                .execute();
    }
}
