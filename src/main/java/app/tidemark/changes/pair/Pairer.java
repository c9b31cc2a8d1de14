package app.tidemark.changes.pair;

import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDigest;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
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
public record Pairer(RowStore store, Cancellation cancellation) {

    /** @param userKey the key that the user chose, or an empty list */
    public PairedBlock pair(Commit commit, Block block, List<Field> userKey) {
        Images images = new Images(store, block, cancellation);
        if (block.reconstructed()
                ? images.befores() * images.afters() == 0
                : block.counts().updates() == 0) {
            return asItIs(block);
        }
        if (!userKey.isEmpty()
                && userKey.stream().allMatch(column -> commit.table().schema().indexOf(column) >= 0)) {
            return byColumns(images, userKey, named(Pairing.Evidence.USER_KEY, userKey));
        }
        if (block.reconstructed() && !commit.operation().equals("UPDATE")) {
            // Real inserts and deletes are mixed in here, and only a key can tell them apart from updates.
            List<Field> key = MergeKey.of(commit);
            return key.isEmpty() ? asItIs(block) : byColumns(images, key, named(Pairing.Evidence.MERGE_CONDITION, key));
        }
        if (images.befores() == 1 && images.afters() == 1) {
            return byColumns(images, List.of(), named(Pairing.Evidence.ONLY_UPDATE, List.of()));
        }
        return byEvidence(commit, images);
    }

    /** Pairs rows in which each preimage is known to come directly before its postimage. */
    public PairedBlock pairInOrder(Block block) {
        Images images = new Images(store, block, cancellation);
        return block.counts().updates() == 0 ? asItIs(block) : byOrder(images, WriterOrder.check(images, List.of()));
    }

    /** Pairs a commit's first rows for a preview. Empty unless they have no images or the writer's order decides. */
    public Optional<Entries> pairStart(Commit commit, Block start, boolean byUserKey) {
        if (start.counts().updates() == 0) {
            return Optional.of(start.entries());
        }
        if (byUserKey
                || !WriterOrder.isKnownFor(commit)
                || !commit.table().partitionColumns().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(WriterOrder.check(new Images(store, start, cancellation), List.of()))
                .filter(WriterOrder::isIntact)
                .map(order -> store.entries().write(order::pair));
    }

    private PairedBlock byEvidence(Commit commit, Images images) {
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
            if (order.isComplete() && (order.keepsKey() || !(byMerge || stable.impliesMoves(columns)))) {
                return byOrder(images, order);
            }
            if (order.isComplete() && !byMerge) {
                // The rows swapped either partitions or keys, and the files look the same in both cases.
                return digest(images.block(), images.block().entries(), named(Pairing.Evidence.NONE, List.of()));
            }
        }
        return byColumns(images, columns, pairing);
    }

    private PairedBlock byOrder(Images images, WriterOrder order) {
        return digest(
                images.block(), store.entries().write(order::pair), named(Pairing.Evidence.WRITER_ORDER, List.of()));
    }

    private PairedBlock byColumns(Images images, List<Field> columns, Pairing pairing) {
        long[] duplicates = {0};
        Entries entries = store.entries().write(out -> duplicates[0] = KeyMatcher.pair(images, columns, out));
        Pairing outcome = entries.size() == images.block().entries().size()
                        && pairing.evidence() != Pairing.Evidence.USER_KEY
                ? named(images.block().reconstructed() ? Pairing.Evidence.NOT_NEEDED : Pairing.Evidence.NONE, List.of())
                : new Pairing(
                        pairing.evidence(),
                        pairing.columns(),
                        pairing.evidence() == Pairing.Evidence.USER_KEY ? duplicates[0] : 0);
        return digest(images.block(), entries, outcome);
    }

    private static Pairing named(Pairing.Evidence evidence, List<Field> columns) {
        return new Pairing(evidence, new Schema(columns).names(), 0);
    }

    private static PairedBlock asItIs(Block block) {
        return new PairedBlock(
                block.version(), block.entries(), block.counts(), new CommitDigest(Pairing.NOT_NEEDED, List.of()));
    }

    /** Counts the paired changes, and how often each column changed or became null. */
    private PairedBlock digest(Block block, Entries entries, Pairing pairing) {
        EntryReader reader = new EntryReader(store, ViewKind.PAIRED);
        Map<Field, long[]> byColumn = new LinkedHashMap<>();
        ChangeCounts counts = ChangeCounts.NONE;
        for (Entry entry : entries) {
            cancellation.check();
            StoredChange change = reader.read(entry);
            counts = counts.plus(change.counts());
            for (Field column : change.changed()) {
                long[] tally = byColumn.computeIfAbsent(column, c -> new long[2]);
                tally[0]++;
                tally[1] += change.latest().get(column) == null ? 1 : 0;
            }
        }
        List<CommitDigest.ColumnDigest> columns = byColumn.entrySet().stream()
                .map(column ->
                        new CommitDigest.ColumnDigest(column.getKey(), column.getValue()[0], column.getValue()[1]))
                .sorted(Comparator.comparingLong(CommitDigest.ColumnDigest::changed)
                        .reversed())
                .toList();
        return new PairedBlock(block.version(), entries, counts, new CommitDigest(pairing, columns));
    }
}
