package app.tidemark.changes.cluster;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Iterators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;

/** Runs the job of each view. Use it within {@link SparkEngine#call}, and close each result. */
public record ViewJobs(SparkEngine engine, ClusterRows rows, LineSelector selector) {
    public ClusterChanges raw() {
        return finish(ViewKind.RAW, rows.rows().mapPartitions(new Raw(selector)), true);
    }

    /** Each commit is paired by one task, since the evidence is in all of its rows. */
    public ClusterChanges paired(List<Field> userKey, boolean byRowIds) {
        Pair task = new Pair(rows.layouts(), rows.commits(), userKey, byRowIds, selector);
        return finish(ViewKind.PAIRED, rows.byVersion(rows.rows()).mapPartitions(task), true);
    }

    /**
     * @param schema the columns at the end of the range
     * @param sorted false if the order of the lines does not matter, which saves a shuffle
     */
    public ClusterChanges net(Schema schema, List<Field> key, boolean sorted) {
        JavaRDD<InternalRow> byKey = rows.shuffle().group(rows.rows().map(new ByKey(schema, key)));
        return finish(ViewKind.NET, byKey.mapPartitions(new Net(rows.layouts(), schema, key, selector)), sorted);
    }

    private ClusterChanges finish(ViewKind view, JavaRDD<Block> blocks, boolean sorted) {
        ClusterChanges unsorted = ClusterChanges.cache(engine, rows, view, blocks, List.of());
        if (!sorted) {
            return unsorted;
        }
        try (unsorted) {
            JavaRDD<Block> inOrder =
                    rows.shuffle().sort(blocks.flatMap(new Unpack())).mapPartitions(new Pack());
            return ClusterChanges.cache(
                    engine, rows, view, inOrder, unsorted.totals().values());
        }
    }

    private record Raw(LineSelector selector) implements FlatMapFunction<Iterator<StoredRow>, Block> {
        @Override
        public Iterator<Block> call(Iterator<StoredRow> rows) {
            return selector.select(Iterators.transform(rows, StoredChange::ofRow), new HashMap<>());
        }
    }

    private record Pair(
            List<RowLayout> layouts,
            Map<Long, Commit> commits,
            List<Field> userKey,
            boolean byRowIds,
            LineSelector selector)
            implements FlatMapFunction<Iterator<InternalRow>, Block> {
        @Override
        public Iterator<Block> call(Iterator<InternalRow> entries) {
            TaskStore task = TaskStore.of(entries, layouts);
            UpdatePairer pairer = new UpdatePairer(task.store(), new Cancellation());
            Map<Long, VersionTotals> totals = new HashMap<>();
            List<Iterator<StoredChange>> changes = new ArrayList<>();
            for (CommitRows rows : task.versions()) {
                Commit commit = requireNonNull(commits.get(rows.version()));
                PairedCommit pairs =
                        byRowIds ? pairer.pair(commit, rows, userKey) : pairer.pairWithoutRowIds(commit, rows, userKey);
                VersionTotals.Paired paired = new VersionTotals.Paired(pairs.counts(), pairs.digest());
                long duplicates = pairs.digest().pairing().duplicateKeys();
                totals.put(
                        rows.version(),
                        new VersionTotals(rows.version(), rows.counts(), ChangeCounts.NONE, 0, paired, duplicates));
                changes.add(task.changes(pairs.entries(), ViewKind.PAIRED));
            }
            return selector.select(Iterators.concat(changes.iterator()), totals);
        }
    }

    private record ByKey(Schema schema, List<Field> key)
            implements org.apache.spark.api.java.function.Function<StoredRow, InternalRow> {
        @Override
        public InternalRow call(StoredRow row) {
            return TaskStore.entryOf(NetChangeCalculator.groupOf(row, schema, key), row);
        }
    }

    private record Net(List<RowLayout> layouts, Schema schema, List<Field> key, LineSelector selector)
            implements FlatMapFunction<Iterator<InternalRow>, Block> {
        @Override
        public Iterator<Block> call(Iterator<InternalRow> entries) {
            TaskStore task = TaskStore.of(entries, layouts);
            NetChangeCalculator.Result net =
                    NetChangeCalculator.compute(task.store(), task.versions(), schema, key, new Cancellation());
            Map<Long, VersionTotals> totals = new HashMap<>();
            for (CommitRows rows : task.versions()) {
                long duplicates = totals.isEmpty() ? net.duplicateKeys() : 0;
                totals.put(
                        rows.version(),
                        new VersionTotals(rows.version(), rows.counts(), ChangeCounts.NONE, 0, null, duplicates));
            }
            return selector.select(task.changes(net.entries(), ViewKind.NET), totals);
        }
    }

    private record Unpack() implements FlatMapFunction<Block, InternalRow> {
        @Override
        public Iterator<InternalRow> call(Block block) {
            return block.entries().iterator();
        }
    }

    private record Pack() implements FlatMapFunction<Iterator<InternalRow>, Block> {
        @Override
        public Iterator<Block> call(Iterator<InternalRow> entries) {
            return Block.pack(entries, List::of);
        }
    }
}
