package app.tidemark.changes.cluster;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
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

    /**
     * Each commit is paired by one task, since the evidence is in all of its rows.
     *
     * @param view paired, or raw if that needs the pairs
     */
    public ClusterChanges paired(PairingOptions options, ViewKind view, boolean byRowIds) {
        Pair task = new Pair(rows.layouts(), rows.commits(), options, view, byRowIds, selector);
        return finish(view, rows.byVersion(rows.rows()).mapPartitions(task), true);
    }

    /** @param sorted false if the order of the lines does not matter, which saves a shuffle */
    public ClusterChanges net(NetOptions options, boolean sorted) {
        JavaRDD<InternalRow> byKey = rows.shuffle().group(rows.rows().map(new ByKey(options)));
        return finish(ViewKind.NET, byKey.mapPartitions(new Net(rows.layouts(), options, selector)), sorted);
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
            return selector.select(Iterators.transform(rows, StoredChange::ofRow), ViewKind.RAW, new HashMap<>());
        }
    }

    private record Pair(
            List<RowLayout> layouts,
            Map<Long, Commit> commits,
            PairingOptions options,
            ViewKind view,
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
                PairedCommit pairs = byRowIds
                        ? options.pair(pairer, commit, rows).ignoring(options.ignored(), pairer)
                        : pairer.pairWithoutRowIds(commit, rows, options.key());
                VersionTotals.Paired paired = new VersionTotals.Paired(pairs.counts(), pairs.digest());
                long duplicates = pairs.digest().pairing().duplicateKeys();
                totals.put(
                        rows.version(),
                        new VersionTotals(rows.version(), rows.counts(), ChangeCounts.NONE, 0, paired, duplicates));
                changes.add(task.changes(pairs.entries(), ViewKind.PAIRED));
            }
            return selector.select(Iterators.concat(changes.iterator()), view, totals);
        }
    }

    private record ByKey(NetOptions options)
            implements org.apache.spark.api.java.function.Function<StoredRow, InternalRow> {
        @Override
        public InternalRow call(StoredRow row) {
            return TaskStore.entryOf(options.groupOf(row), row);
        }
    }

    private record Net(List<RowLayout> layouts, NetOptions options, LineSelector selector)
            implements FlatMapFunction<Iterator<InternalRow>, Block> {
        @Override
        public Iterator<Block> call(Iterator<InternalRow> entries) {
            TaskStore task = TaskStore.of(entries, layouts);
            NetChangeCalculator.Result net = NetChangeCalculator.compute(
                    task.store(), task.versions(), options, task.store().refs(), new Cancellation());
            NetChangeCalculator.Summary summary = net.summarize(task.store(), options.ignored(), new Cancellation());
            Map<Long, VersionTotals> totals = new HashMap<>();
            for (CommitRows rows : task.versions()) {
                // What belongs to no one version is counted under the first.
                long duplicates = totals.isEmpty() ? net.duplicateKeys() : 0;
                VersionTotals.Paired paired =
                        totals.isEmpty() ? new VersionTotals.Paired(summary.counts(), summary.updates()) : null;
                totals.put(
                        rows.version(),
                        new VersionTotals(rows.version(), rows.counts(), ChangeCounts.NONE, 0, paired, duplicates));
            }
            return selector.select(task.changes(net.entries(), ViewKind.NET), ViewKind.NET, totals);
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
