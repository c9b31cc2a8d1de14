package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ColumnPath;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.UpdateSummary;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Pairs each preimage of a commit with its postimage. The feed doesn't link them, so the first of these that applies is
 * used, and images stay unpaired where the evidence is ambiguous:
 *
 * <ol>
 *   <li>the row ids of a table with row tracking, which are the only certain evidence;
 *   <li>the key that the user chose;
 *   <li>the MERGE condition, for reconstructed rows of any operation but UPDATE;
 *   <li>the commit has only one preimage and one postimage;
 *   <li>the order in which Spark wrote the rows ({@link WriterOrder});
 *   <li>the columns that the commit left unchanged ({@link StableColumns}).
 * </ol>
 */
public record UpdatePairer(RowStore store, Cancellation cancellation) {

    /** @param userKey the key that the user chose, or an empty list */
    public PairedCommit pair(Commit commit, CommitRows rows, List<Field> userKey) {
        return pairByRowIds(rows).orElseGet(() -> pairWithoutRowIds(commit, rows, userKey));
    }

    /** Empty unless every image has a row id, and that pairs at least one. An overwrite gives all rows new ids. */
    public Optional<PairedCommit> pairByRowIds(CommitRows rows) {
        UpdateImages images = new UpdateImages(store, rows, cancellation);
        if (images.preimageCount() == 0 || images.postimageCount() == 0 || !images.haveRowIds()) {
            return Optional.empty();
        }
        List<Field> key = List.of(ColumnPath.ROW_ID);
        Pairing pairing = pairing(Pairing.Evidence.ROW_ID, List.of());
        WriterOrder order = WriterOrder.check(images, key);
        // Where the order agrees with the ids, it saves two sorts.
        return Optional.of(
                        !rows.reconstructed() && order.isComplete() && order.keepsKey()
                                ? summarize(rows, store.refs().write(order::pair), pairing)
                                : byColumns(images, key, pairing))
                .filter(paired -> paired.entries().size() < rows.refs().size());
    }

    /**
     * Pairs some of a commit's images, if two kinds of evidence agree: each preimage is directly before a postimage with the
     * same key, and no other image has that key.
     *
     * @param rows must include every image of the commit that has the key of one of them
     */
    public Optional<PairedCommit> pairIfOrderAgreesWithKey(CommitRows rows, List<Field> key) {
        UpdateImages images = new UpdateImages(store, rows, cancellation);
        WriterOrder order = WriterOrder.check(images, key);
        return order.isComplete() && order.keepsKey() && KeyPairer.pair(images, key, ref -> {}) == 0
                ? Optional.of(byOrder(images, order))
                : Optional.empty();
    }

    public PairedCommit pairWithoutRowIds(Commit commit, CommitRows rows, List<Field> userKey) {
        UpdateImages images = new UpdateImages(store, rows, cancellation);
        if (rows.reconstructed()
                ? images.preimageCount() * images.postimageCount() == 0
                : rows.counts().updates() == 0) {
            return withoutPairing(rows);
        }
        if (!userKey.isEmpty()
                && userKey.stream().allMatch(column -> commit.table().schema().indexOf(column) >= 0)) {
            return byColumns(images, userKey, pairing(Pairing.Evidence.USER_KEY, userKey));
        }
        if (rows.reconstructed() && !commit.operation().equals("UPDATE")) {
            // Real inserts and deletes are mixed in here, and only a key can tell them apart from updates.
            List<Field> key = MergeKeyParser.parse(commit);
            return key.isEmpty()
                    ? withoutPairing(rows)
                    : byColumns(images, key, pairing(Pairing.Evidence.MERGE_CONDITION, key));
        }
        if (images.preimageCount() == 1 && images.postimageCount() == 1) {
            return byColumns(images, List.of(), pairing(Pairing.Evidence.ONLY_UPDATE, List.of()));
        }
        return byOrderOrStableColumns(commit, images);
    }

    /** Pairs rows in which each preimage is known to come directly before its postimage. */
    public PairedCommit pairInOrder(CommitRows rows) {
        UpdateImages images = new UpdateImages(store, rows, cancellation);
        return rows.counts().updates() == 0
                ? withoutPairing(rows)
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
        boolean ordered = !images.rows().reconstructed() && WriterOrder.isKnownFor(commit);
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
                return summarize(images.rows(), images.rows().refs(), pairing(Pairing.Evidence.NONE, List.of()));
            }
        }
        return byColumns(images, columns, pairing);
    }

    private PairedCommit byOrder(UpdateImages images, WriterOrder order) {
        return summarize(
                images.rows(), store.refs().write(order::pair), pairing(Pairing.Evidence.WRITER_ORDER, List.of()));
    }

    private PairedCommit byColumns(UpdateImages images, List<Field> columns, Pairing pairing) {
        long[] duplicates = {0};
        RowRefList refs = store.refs().write(out -> duplicates[0] = KeyPairer.pair(images, columns, out));
        boolean byUserKey = pairing.evidence() == Pairing.Evidence.USER_KEY;
        Pairing.Evidence ifUnpaired =
                images.rows().reconstructed() ? Pairing.Evidence.NOT_NEEDED : Pairing.Evidence.NONE;
        Pairing outcome = refs.size() == images.rows().refs().size() && !byUserKey
                ? pairing(ifUnpaired, List.of())
                : new Pairing(pairing.evidence(), pairing.columns(), byUserKey ? duplicates[0] : 0);
        return summarize(images.rows(), refs, outcome);
    }

    private static Pairing pairing(Pairing.Evidence evidence, List<Field> columns) {
        return new Pairing(evidence, new Schema(columns).names(), 0);
    }

    private static PairedCommit withoutPairing(CommitRows rows) {
        return new PairedCommit(rows.version(), rows.refs(), rows.counts(), UpdateSummary.NONE);
    }

    /**
     * Compares the rows that an overwrite removed with those that it added. Identical rows are left out, and the others become
     * updates where they share a key.
     */
    PairedCommit compareByKey(CommitRows rows, NetOptions options) {
        NetChangeCalculator.Result net =
                NetChangeCalculator.compute(store, List.of(rows), options, store.refs(), cancellation);
        try (ExternalSorter stored = new ExternalSorter(store, cancellation)) {
            net.entries().forEach(ref -> stored.add(ExternalSorter.key(ref.first()), ref));
            RowRefList refs = store.refs().write(out -> stored.drain((order, ref) -> out.accept(ref)));
            return summarize(
                    rows,
                    refs,
                    new Pairing(Pairing.Evidence.OVERWRITE, new Schema(options.key()).names(), net.duplicateKeys()));
        }
    }

    private PairedCommit summarize(CommitRows rows, RowRefList refs, Pairing pairing) {
        return PairedCommit.of(this, rows.version(), refs, pairing, Set.of());
    }
}
