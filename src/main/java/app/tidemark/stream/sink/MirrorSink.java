package app.tidemark.stream.sink;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.spark.BroadcastDatasetBuilder;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.engine.SparkEngine;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.InternalRows;
import app.tidemark.stream.batch.OffsetRangeReader;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Keeps a Delta table equal to the source, by key. Exactly once. A batch is first reduced to one action for each key,
 * because applying changes one by one goes wrong when keys shift, or when a key is deleted and inserted in one commit.
 */
public final class MirrorSink extends DeltaTableSink {
    private static final String ACTION = "tidemark_action";
    private static final String DUPLICATE = "tidemark: duplicate key";

    private final TableLog source;

    private final List<String> keyIds;
    private final TailCheckpoint<DeltaOffset> checkpoint;

    public MirrorSink(SparkEngine engine, TableLog source, TailCheckpoint<DeltaOffset> checkpoint) {
        super(engine, checkpoint);
        this.checkpoint = checkpoint;
        this.source = source;

        this.keyIds = checkpoint.state().destination().key();
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema schema = batch.schema();
        List<Field> key = keyIds.stream()
                .map(id -> schema.withStoredId(id).orElseThrow(() -> ErrorCode.MIRROR_KEY_DROPPED.exception()))
                .toList();
        StructType columns = SparkTypes.common(schema, List.of());
        prepare(columns);
        NetChangeCalculator.Result net = NetChangeCalculator.compute(
                batch.store(), wholeCommits(batch, cancellation), schema, key, cancellation);
        if (net.duplicateKeys() > 0) {
            throw duplicate(key);
        }
        RowProjection convert = new RowProjection(
                session(),
                (rows, layout) -> rows.select(
                        SparkTypes.converted(layout, schema, columns).toArray(Column[]::new)));
        long size =
                subBatchRows == TailSettings.WHOLE ? Math.max(1, net.entries().size()) : subBatchRows;
        boolean replace = pending().from().startsSnapshot() || pending().from().equals(DeltaOffset.before(0));
        for (long part = 0; part * size < net.entries().size() || (part == 0 && replace); part++) {
            cancellation.check();
            try (BroadcastDatasetBuilder frame =
                    new BroadcastDatasetBuilder(session(), columns.add(ACTION, DataTypes.StringType))) {
                RowStore.Cursor cursor = batch.store().cursor();
                for (RowRef entry : net.entries().slice(part * size, size)) {
                    ChangeOperation action = entry.isPair()
                            ? ChangeOperation.UPDATE
                            : entry.after() == RowRef.NONE ? ChangeOperation.DELETE : ChangeOperation.INSERT;
                    frame.add(InternalRows.append(convert.apply(cursor.at(entry.latest())), action.word()));
                }
                Dataset<Row> rows = frame.toDataset();
                writeOnce(
                        part,
                        (part + 1) * size >= net.entries().size(),
                        part == 0 && replace ? () -> replace(rows) : () -> merge(rows, schema, key));
            }
            partWritten.run();
        }
    }

    /** The offsets of the batch that is being written. */
    private TailState.Pending<DeltaOffset> pending() {
        return requireNonNull(checkpoint.state().pending());
    }

    /**
     * A commit that removes files, such as an overwrite, can be split across batches with its inserts first. It is
     * deferred until its last part arrives, and is then read whole.
     */
    private List<CommitRows> wholeCommits(Batch batch, Cancellation cancellation) {
        List<CommitRows> blocks = new ArrayList<>(batch.blocks());
        if (splitsRemovingCommit(pending().to())) {
            blocks.removeIf(block -> block.version() == pending().to().version());
        }
        long first = pending().from().version();
        if (splitsRemovingCommit(pending().from()) && pending().to().version() > first) {
            blocks.removeIf(block -> block.version() == first);
            OffsetRangeReader reader = new OffsetRangeReader(engine, source.refresh(), batch.store(), cancellation);
            blocks.addAll(0, reader.read(DeltaOffset.before(first), DeltaOffset.before(first + 1)));
        }
        return blocks;
    }

    private boolean splitsRemovingCommit(DeltaOffset offset) {
        return !offset.snapshot()
                && offset.index() > 0
                && source.feedFiles(offset.version()).removesFiles();
    }

    private void replace(Dataset<Row> rows) {
        rows.drop(ACTION)
                .write()
                .format("delta")
                .mode(SaveMode.Overwrite)
                .option("overwriteSchema", true)
                .save(name());
    }

    private void merge(Dataset<Row> rows, Schema schema, List<Field> key) {

        Column action = sourceColumn(ACTION);
        Map<String, Column> values = assignments(schema);
        // An insert whose key already exists would silently replace another row.
        Map<String, Column> updates = new HashMap<>(values);
        String first = key.get(0).name();
        Column fail =
                functions.when(action.equalTo(ChangeOperation.INSERT.word()), functions.raise_error(lit(DUPLICATE)));
        updates.put(SqlQuoting.identifier(first), fail.otherwise(sourceColumn(first)));
        try {
            mergeByKey(rows, key)
                    .whenMatched(action.equalTo(ChangeOperation.DELETE.word()))
                    .delete()
                    .whenMatched()
                    .update(updates)
                    .whenNotMatched(action.notEqual(ChangeOperation.DELETE.word()))
                    .insert(values)
                    .execute();
        } catch (Exception e) {
            if (ExceptionTranslator.rootCauseMessage(e).contains(DUPLICATE)) {
                // The duplicate may be a row that someone else wrote to the mirror. This throws if that is possible.
                reconciler().ifPresent(TargetReconciler::afterBatch);
                throw duplicate(key).causedBy(e);
            }
            throw e;
        }
    }

    private TidemarkException duplicate(List<Field> key) {
        return ErrorCode.MIRROR_DUPLICATE.exception(
                String.join(", ", new Schema(key).names()), pending().to().lastVersionRead());
    }
}
