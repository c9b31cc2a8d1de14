package app.tidemark.stream.sink;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.spark.BroadcastDatasetBuilder;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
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
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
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

    private final TailCheckpoint<DeltaOffset> checkpoint;

    public MirrorSink(SparkEngine engine, TableLog source, TailCheckpoint<DeltaOffset> checkpoint) {
        super(engine, checkpoint);
        this.checkpoint = checkpoint;
        this.source = source;
    }

    @Override
    public void write(Batch batch, int subBatchRows, Cancellation cancellation, Runnable partWritten) {
        Schema schema = batch.schema();
        List<Field> key = destination.key().stream()
                .map(id -> schema.withStoredId(id).orElseThrow(() -> ErrorCode.MIRROR_KEY_DROPPED.exception()))
                .toList();
        StructType columns = SparkTypes.common(schema, List.of());
        prepare(columns);
        NetChangeCalculator.Result net = NetChangeCalculator.compute(
                batch.store(), wholeCommits(batch, cancellation), schema, key, cancellation);
        if (net.duplicateKeys() > 0) {
            throw duplicate(key);
        }
        RowProjection convert = projection(layout -> SparkTypes.converted(layout, schema, columns).stream());
        RowRefList changes = net.entries();
        long size = subBatchRows == TailSettings.WHOLE ? Math.max(1, changes.size()) : subBatchRows;
        boolean replace = pending().from().startsSnapshot() || pending().from().equals(DeltaOffset.before(0));
        for (long part = 0; part * size < changes.size() || (part == 0 && replace); part++) {
            cancellation.check();
            try (BroadcastDatasetBuilder data =
                    new BroadcastDatasetBuilder(session(), columns.add(ACTION, DataTypes.StringType))) {
                RowStore.Cursor cursor = batch.store().cursor();
                for (RowRef ref : changes.slice(part * size, size)) {
                    ChangeOperation action = ref.isPair()
                            ? ChangeOperation.UPDATE
                            : ref.after() == RowRef.NONE ? ChangeOperation.DELETE : ChangeOperation.INSERT;
                    data.add(InternalRows.append(convert.apply(cursor.at(ref.latest())), action.word()));
                }
                Dataset<Row> rows = data.toDataset();
                Runnable write = part == 0 && replace ? () -> replace(rows) : () -> merge(rows, schema, key);
                writeOnce(part, (part + 1) * size >= changes.size(), write);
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
        List<CommitRows> commits = new ArrayList<>(batch.blocks());
        if (splitsRemovingCommit(pending().to())) {
            commits.removeIf(commit -> commit.version() == pending().to().version());
        }
        long first = pending().from().version();
        if (splitsRemovingCommit(pending().from()) && pending().to().version() > first) {
            commits.removeIf(commit -> commit.version() == first);
            OffsetRangeReader reader = new OffsetRangeReader(engine, source.refresh(), batch.store(), cancellation);
            commits.addAll(0, reader.read(DeltaOffset.before(first), DeltaOffset.before(first + 1)));
        }
        return commits;
    }

    private boolean splitsRemovingCommit(DeltaOffset offset) {
        return !offset.snapshot()
                && offset.index() > 0
                && source.feedFiles(offset.version()).removesFiles();
    }

    private void replace(Dataset<Row> rows) {
        DataFrameWriter<Row> writer = rows.drop(ACTION).write().format("delta");
        writer.mode(SaveMode.Overwrite).option("overwriteSchema", true).save(name());
    }

    private void merge(Dataset<Row> rows, Schema schema, List<Field> key) {

        Column action = sourceColumn(ACTION);
        Map<String, Column> values = assignments(schema);
        // An insert whose key already exists would silently replace another row.
        Map<String, Column> updates = new HashMap<>(values);
        String first = key.get(0).name();
        Column fail = when(action.equalTo(ChangeOperation.INSERT.word()), raise_error(lit(DUPLICATE)));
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
