package app.tidemark.stream.sink;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.raise_error;
import static org.apache.spark.sql.functions.when;

import app.tidemark.changes.cluster.ChangeEncoders;
import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowProjection;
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
import app.tidemark.stream.batch.ClusterBatch;
import app.tidemark.stream.batch.OffsetRangeReader;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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
        RowProjection convert = projection(layout -> SparkTypes.converted(layout, schema, columns).stream());
        // Finding the net change may read more files, and so add layouts.
        Supplier<NetBatch.Rows> form = () -> new NetBatch.Rows(
                session(),
                columns.add(ACTION, DataTypes.StringType),
                new ChangeEncoders.WithAction(convert.plannedFor(batch.store().layouts())));
        try (NetBatch net = netOf(batch, key, subBatchRows, form, cancellation)) {
            if (net.duplicateKeys() > 0) {
                throw duplicate(key);
            }
            long size = subBatchRows == TailSettings.WHOLE ? Math.max(1, net.size()) : subBatchRows;
            boolean replace =
                    pending().from().startsSnapshot() || pending().from().equals(DeltaOffset.before(0));
            for (long next = 0; next * size < net.size() || (next == 0 && replace); next++) {
                cancellation.check();
                long part = next;
                net.withRows(
                        part * size,
                        size,
                        rows -> writeOnce(
                                part,
                                (part + 1) * size >= net.size(),
                                part == 0 && replace ? () -> replace(rows) : () -> merge(rows, schema, key)));
                partWritten.run();
            }
        }
    }

    private NetBatch netOf(
            Batch batch, List<Field> key, int subBatchRows, Supplier<NetBatch.Rows> form, Cancellation cancellation) {
        if (batch.cluster().isEmpty()) {
            NetChangeCalculator.Result net = NetChangeCalculator.compute(
                    batch.store(), wholeCommits(batch, cancellation), batch.schema(), key, cancellation);
            return new NetBatch.Stored(batch.store(), net, form.get());
        }
        ClusterBatch cluster = batch.cluster().get();
        DeltaOffset from = pending().from();
        DeltaOffset to = endsInDeferredCommit()
                ? DeltaOffset.before(pending().to().version())
                : pending().to();
        DeltaOffset rest = completesDeferredCommit() ? DeltaOffset.before(from.version() + 1) : from;
        List<ScanRequest> requests = new ArrayList<>(cluster.requests(rest, to));
        if (completesDeferredCommit()) {
            // Last, as in a local read, so that the lines have the same order.
            requests.addAll(cluster.requests(DeltaOffset.before(from.version()), rest));
        }
        ClusterChanges net = cluster.net(requests, batch.schema(), key, subBatchRows != TailSettings.WHOLE);
        return new NetBatch.OnCluster(cluster, net, form.get());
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
        if (endsInDeferredCommit()) {
            commits.removeIf(commit -> commit.version() == pending().to().version());
        }
        long first = pending().from().version();
        if (completesDeferredCommit()) {
            commits.removeIf(commit -> commit.version() == first);
            OffsetRangeReader reader = new OffsetRangeReader(engine, source.refresh(), batch.store(), cancellation);
            commits.addAll(0, reader.read(DeltaOffset.before(first), DeltaOffset.before(first + 1)));
        }
        return commits;
    }

    private boolean endsInDeferredCommit() {
        return splitsRemovingCommit(pending().to());
    }

    private boolean completesDeferredCommit() {
        return splitsRemovingCommit(pending().from())
                && pending().to().version() > pending().from().version();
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
