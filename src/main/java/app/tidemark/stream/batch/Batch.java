package app.tidemark.stream.batch;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Offset;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The rows of one micro-batch, read once and kept on disk. It is valid only while it is being delivered.
 *
 * @param schema the columns at the batch's end
 * @param cluster present if the rows stay on a cluster. The blocks then have their counts and files, but no rows.
 */
public record Batch(
        long id,
        Schema schema,
        Optional<Timeline> timeline,
        RowStore store,
        List<CommitRows> blocks,
        Supplier<List<PairedCommit>> pairing,
        Optional<ClusterBatch> cluster) {
    /** A batch of a Delta table. */
    public Batch(long id, DeltaOffset to, Timeline timeline, RowStore store, List<CommitRows> commits) {
        this(id, timeline.at(to.lastVersionRead()).table().schema(), Optional.of(timeline), store, commits);
    }

    /** A batch of another source, in which each preimage comes just before its postimage. */
    public Batch(long id, Schema schema, RowStore store, CommitRows rows) {
        this(id, schema, Optional.empty(), store, List.of(rows));
    }

    private Batch(long id, Schema schema, Optional<Timeline> timeline, RowStore store, List<CommitRows> commits) {
        this(
                id,
                schema,
                timeline,
                store,
                commits,
                Suppliers.memoize(() -> pair(timeline, store, commits)),
                Optional.empty());
    }

    public Batch on(ClusterBatch rows) {
        return new Batch(id, schema, timeline, store, blocks, List::of, Optional.of(rows));
    }

    /** The columns at the batch's end, plus any that only its removed rows have. */
    public Schema columns() {
        List<Schema> schemas =
                new ArrayList<>(store.layouts().stream().map(RowLayout::schema).toList());
        schemas.add(schema());
        return Schema.union(schemas);
    }

    public ChangeCounts counts() {
        return blocks.stream().map(CommitRows::counts).reduce(ChangeCounts.NONE, ChangeCounts::plus);
    }

    /** A warning for each complete commit in the batch whose operation metrics disagree with its rows. */
    public List<String> metricsMismatches(Offset from, Offset to) {
        if (timeline.isEmpty() || !(from instanceof DeltaOffset start) || !(to instanceof DeltaOffset end)) {
            return List.of();
        }
        return blocks.stream()
                .filter(commit ->
                        DeltaOffset.before(commit.version()).compareTo(start) >= 0 && commit.version() < end.version())
                .flatMap(commit -> timeline.get().at(commit.version()).metricsMismatch(commit.counts()).stream())
                .toList();
    }

    public List<PairedCommit> paired() {
        return pairing.get();
    }

    /**
     * The pairs by which the batch is cut into sub-batches. Row ids are not used, since a retry must cut the same
     * sub-batches as a first attempt by a release that did not read them.
     */
    List<PairedCommit> pairedForSubBatches() {
        if (timeline.isEmpty() || paired().stream().noneMatch(Batch::isByRowIds)) {
            return paired();
        }
        UpdatePairer pairer = new UpdatePairer(store, new Cancellation());
        return blocks.stream()
                .map(rows -> pairer.pairWithoutRowIds(timeline.get().at(rows.version()), rows, List.of()))
                .toList();
    }

    private static boolean isByRowIds(PairedCommit commit) {
        return commit.digest().pairing().evidence() == Pairing.Evidence.ROW_ID;
    }

    /** Pairs updates without the user's key, which could change between a batch's first attempt and a retry. */
    private static List<PairedCommit> pair(Optional<Timeline> timeline, RowStore store, List<CommitRows> commits) {
        UpdatePairer pairer = new UpdatePairer(store, new Cancellation());
        return commits.stream()
                .map(rows -> timeline.map(log -> pairer.pair(log.at(rows.version()), rows, List.of()))
                        .orElseGet(() -> pairer.pairInOrder(rows)))
                .toList();
    }

    /** Visits every raw row in the order in which it was read. */
    public void forEachRow(Consumer<StoredRow> visit) {
        forEachRow(blocks.stream().map(CommitRows::refs).toList(), visit);
    }

    /** Visits each raw row of a sub-batch. A preimage comes just before its postimage. */
    public void forEachRow(Iterable<RowRefList> part, Consumer<StoredRow> visit) {
        RowStore.Cursor befores = store.cursor();
        RowStore.Cursor afters = store.cursor();
        for (RowRefList entries : part) {
            for (RowRef ref : entries) {
                Optional.ofNullable(befores.orNull(ref.before())).ifPresent(visit);
                Optional.ofNullable(afters.orNull(ref.after())).ifPresent(visit);
            }
        }
    }
}
