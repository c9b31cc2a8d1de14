package app.tidemark.stream.sink;

import static org.apache.spark.sql.functions.col;

import app.tidemark.changes.store.RowFrame;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Sql;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeKind;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.TailSettings;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.checkpoint.Checkpoint;
import io.delta.tables.DeltaTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;

/** Keeps the latest row of each key in a Delta table, for a source that has no snapshot to mirror. Exactly once. */
public final class LatestSink implements Sink {

    private final TargetTable target;
    private final List<String> keyNames;

    public LatestSink(Engine engine, Checkpoint<?> checkpoint) {
        target = new TargetTable(engine, checkpoint);
        keyNames = checkpoint.state().destination().key();
    }

    @Override
    public Optional<TargetReconciler<?>> reconciler() {
        return target.reconciler();
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema schema = batch.schema();
        List<Field> key = keyNames.stream()
                .map(name -> schema.named(name)
                        .orElseThrow(() -> Problem.of(
                                "problem.mirror.noColumn",
                                name,
                                String.join(
                                        ", ", schema.names().stream().limit(30).toList()))))
                .toList();
        SubBatch.cut(
                batch,
                TailSettings.WHOLE,
                whole -> batch.forEachRow(whole, row -> {
                    // Such rows would all replace each other.
                    if (key.stream().allMatch(column -> row.get(column) == null)) {
                        throw Problem.of("problem.mirror.nullKey", String.join(", ", keyNames), batch.id());
                    }
                }));
        StructType columns = SparkTypes.of(schema);
        target.prepare(columns);
        target.allow(columns, true);
        SubBatch.cut(batch, subBatchRows, part -> {
            cancellation.check();
            try (RowFrame frame = new RowFrame(target.session(), SparkTypes.withFeedColumns(columns))) {
                batch.forEachRow(part, row -> frame.add(row.cells()));
                target.once(part.index(), part.last(), () -> merge(frame.toDataset(), schema, key));
            }
            partWritten.run();
        });
    }

    private void merge(Dataset<Row> rows, Schema schema, List<Field> key) {
        Column[] keys = key.stream().map(field -> col(Sql.name(field.name()))).toArray(Column[]::new);
        // A frame is one partition, so these ids are its order. No source's column has a feed column's name.
        String order = ChangeRow.COMMIT_VERSION;
        Dataset<Row> latest = rows.withColumn(order, functions.monotonically_increasing_id())
                .withColumn(
                        order,
                        functions
                                .row_number()
                                .over(Window.partitionBy(keys)
                                        .orderBy(col(order).desc())))
                .where(col(order).equalTo(1));
        Column removes = MirrorSink.in("s", ChangeRow.CHANGE_TYPE)
                .isin(ChangeKind.DELETE.word(), ChangeKind.UPDATE_PREIMAGE.word());
        Map<String, Column> values = new LinkedHashMap<>();
        schema.names().forEach(name -> values.put(Sql.name(name), MirrorSink.in("s", name)));
        DeltaTable.forPath(target.session(), target.name())
                .as("t")
                .merge(
                        latest.as("s"),
                        key.stream()
                                .map(field ->
                                        MirrorSink.in("t", field.name()).eqNullSafe(MirrorSink.in("s", field.name())))
                                .reduce(Column::and)
                                .orElseThrow())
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
