package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.ViewKind;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Pairs each preimage of a commit with its postimage. The feed doesn't link them, so the first of these that applies is
 * used, and images stay unpaired where the evidence is ambiguous:
 *
 * <ol>
 *   <li>the key that the user chose;
 *   <li>the MERGE condition, for reconstructed rows of any operation but UPDATE;
 *   <li>the commit has only one preimage and one postimage;
 *   <li>the order in which Spark wrote the rows ({@link WriterOrder});
 *   <li>the columns that the commit left unchanged ({@link StableColumns}).
 * </ol>
 */
public record UpdatePairer(RowStore store, Cancellation cancellation) {

    /** @param userKey the key that the user chose, or an empty list */
    public PairedCommit pair(Commit commit, CommitRows block, List<Field> userKey) {
        UpdateImages images = new UpdateImages(store, block, cancellation);
        if (block.reconstructed()
                ? images.preimageCount() * images.postimageCount() == 0
                : block.counts().updates() == 0) {
            return withoutPairing(block);
        }
        if (!userKey.isEmpty()
                && userKey.stream().allMatch(column -> commit.table().schema().indexOf(column) >= 0)) {
            return byColumns(images, userKey, pairing(Pairing.Evidence.USER_KEY, userKey));
        }
        if (block.reconstructed() && !commit.operation().equals("UPDATE")) {
            // Real inserts and deletes are mixed in here, and only a key can tell them apart from updates.
            List<Field> key = MergeKeyParser.parse(commit);
            return key.isEmpty()
                    ? withoutPairing(block)
                    : byColumns(images, key, pairing(Pairing.Evidence.MERGE_CONDITION, key));
        }
        if (images.preimageCount() == 1 && images.postimageCount() == 1) {
            return byColumns(images, List.of(), pairing(Pairing.Evidence.ONLY_UPDATE, List.of()));
        }
        return byOrderOrStableColumns(commit, images);
    }

    /** Pairs rows in which each preimage is known to come directly before its postimage. */
    public PairedCommit pairInOrder(CommitRows block) {
        UpdateImages images = new UpdateImages(store, block, cancellation);
        return block.counts().updates() == 0
                ? withoutPairing(block)
                : byOrder(images, WriterOrder.check(images, List.of()));
    }

    /** Pairs a commit's first rows for a preview. Empty unless they have no images or the writer's order decides. */
    public Optional<RowRefList> pairFirstRows(Commit commit, CommitRows start, boolean byUserKey) {
        if (start.counts().updates() == 0) {
            return Optional.of(start.refs());
        }
        if (byUserKey
                || !WriterOrder.isKnownFor(commit)
                || !commit.table().partitionColumns().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(WriterOrder.check(new UpdateImages(store, start, cancellation), List.of()))
                .filter(WriterOrder::isIntact)
                .map(order -> store.refs().write(order::pair));
    }

    private PairedCommit byOrderOrStableColumns(Commit commit, UpdateImages images) {
        boolean ordered = !images.block().reconstructed() && WriterOrder.isKnownFor(commit);
        boolean partitioned = !commit.table().partitionColumns().isEmpty();
        if (ordered && !partitioned) {
            WriterOrder order = WriterOrder.check(images, List.of());
            if (order.isIntact()) {
                return byOrder(images, order);
            }
        }
        StableColumns stable = new StableColumns(images, commit);
        List<Field> columns = stable.choose();
        Pairing pairing = stable.describe(columns);
        if (ordered && partitioned) {
            // Rows that move between partitions break the writer's order, so it is checked against the columns.
            WriterOrder order = WriterOrder.check(images, columns);
            boolean byMerge = pairing.evidence() == Pairing.Evidence.MERGE_CONDITION;
            if (order.isComplete() && (order.keepsKey() || !(byMerge || stable.impliesPartitionMoves(columns)))) {
                return byOrder(images, order);
            }
            if (order.isComplete() && !byMerge) {
                // The rows swapped either partitions or keys, and the files look the same in both cases.
                return summarize(images.block(), images.block().refs(), pairing(Pairing.Evidence.NONE, List.of()));
            }
        }
        return byColumns(images, columns, pairing);
    }

    private PairedCommit byOrder(UpdateImages images, WriterOrder order) {
        return summarize(
                images.block(), store.refs().write(order::pair), pairing(Pairing.Evidence.WRITER_ORDER, List.of()));
    }

    private PairedCommit byColumns(UpdateImages images, List<Field> columns, Pairing pairing) {
        long[] duplicates = {0};
        RowRefList entries = store.refs().write(out -> duplicates[0] = KeyPairer.pair(images, columns, out));
        Pairing outcome = entries.size() == images.block().refs().size()
                        && pairing.evidence() != Pairing.Evidence.USER_KEY
                ? pairing(
                        images.block().reconstructed() ? Pairing.Evidence.NOT_NEEDED : Pairing.Evidence.NONE, List.of())
                : new Pairing(
                        pairing.evidence(),
                        pairing.columns(),
                        pairing.evidence() == Pairing.Evidence.USER_KEY ? duplicates[0] : 0);
        return summarize(images.block(), entries, outcome);
    }

    private static Pairing pairing(Pairing.Evidence evidence, List<Field> columns) {
        return new Pairing(evidence, new Schema(columns).names(), 0);
    }

    private static PairedCommit withoutPairing(CommitRows block) {
        return new PairedCommit(
                block.version(), block.refs(), block.counts(), new UpdateSummary(Pairing.NOT_NEEDED, List.of()));
    }

    /** Counts the paired changes, and how often each column changed or became null. */
    private PairedCommit summarize(CommitRows block, RowRefList entries, Pairing pairing) {
        StoredChangeReader reader = new StoredChangeReader(store, ViewKind.PAIRED);
        Map<Field, long[]> byColumn = new LinkedHashMap<>();
        ChangeCounts counts = ChangeCounts.NONE;
        for (RowRef entry : entries) {
            cancellation.check();
            StoredChange change = reader.read(entry);
            counts = counts.plus(change.counts());
            for (Field column : change.changed()) {
                long[] tally = byColumn.computeIfAbsent(column, c -> new long[2]);
                tally[0]++;
                tally[1] += change.latest().get(column) == null ? 1 : 0;
            }
        }
        List<UpdateSummary.ColumnSummary> columns = byColumn.entrySet().stream()
                .map(column ->
                        new UpdateSummary.ColumnSummary(column.getKey(), column.getValue()[0], column.getValue()[1]))
                .sorted(Comparator.comparingLong(UpdateSummary.ColumnSummary::changed)
                        .reversed())
                .toList();
        return new PairedCommit(block.version(), entries, counts, new UpdateSummary(pairing, columns));
    }
}
