package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.UpdateSummary;
import com.google.common.collect.Iterables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Computes the net change over a range of versions: the rows that differ between its start and its end.
 *
 * <p>Deletes and preimages are removed rows, and inserts and postimages are added rows. They are all sorted by the
 * fingerprint of their key and then of their whole content, and read once:
 *
 * <ol>
 *   <li>Among identical rows, each removal cancels one addition. This needs no key and is exact.
 *   <li>A removed and an added row that differ only in ignored columns become an update that changed nothing.
 *   <li>If one removed and one added row remain for a key, they become an update. If more than one remains on either
 *       side, the key is not unique, and its rows stay deletes and inserts.
 * </ol>
 */
public final class NetChangeCalculator {
    private static final int KEY_BYTES = 2 * Long.BYTES;

    private final boolean hasKey;
    private final boolean ofSnapshots;
    private final ExternalSorter result;
    private final List<RowRef> remainingOfKey = new ArrayList<>(2);
    private final Deque<RowRef> remainingAlike = new ArrayDeque<>();
    private LongStream.Builder removed = LongStream.builder();
    private LongStream.Builder added = LongStream.builder();
    private byte[] groupKey = new byte[2 * KEY_BYTES];
    private long lastVersionOfRow;
    private long lastVersionOfKey;
    private long removedOfKey;
    private long addedOfKey;
    private boolean keyIsDuplicate;
    private long duplicateKeys;
    private ChangeCounts counts = ChangeCounts.NONE;

    /** @param duplicateKeys how many key values several rows shared; those rows stay inserts and deletes */
    public record Result(RowRefList entries, ChangeCounts counts, long duplicateKeys) {
        /** Reads its updates, to see which columns they changed and which of them count as unchanged. */
        public Summary summarize(RowStore store, Set<String> ignored, Cancellation cancellation) {
            Iterable<RowRef> pairs = counts.updates() == 0 ? List.of() : Iterables.filter(entries, RowRef::isPair);
            UpdateCounter updates = UpdateCounter.of(store, pairs, ignored, cancellation);
            return new Summary(
                    updates.counts().plus(new ChangeCounts(counts.inserts(), 0, 0, counts.deletes())),
                    updates.summary(Pairing.NOT_NEEDED));
        }
    }

    public record Summary(ChangeCounts counts, UpdateSummary updates) {}

    private NetChangeCalculator(NetOptions options, ExternalSorter result) {
        this.hasKey = !options.key().isEmpty();
        this.ofSnapshots = options.ofSnapshots();
        this.result = result;
    }

    /**
     * @param versions oldest first
     * @param schema the columns at the end of the range; a column that was dropped earlier is not compared
     */
    public static Result compute(
            RowStore store, List<CommitRows> versions, Schema schema, List<Field> key, Cancellation cancellation) {
        return compute(store, versions, NetOptions.of(schema, key), store.refs(), cancellation);
    }

    public static Result compute(
            RowStore store, List<CommitRows> versions, NetOptions options, RowRefFile into, Cancellation cancellation) {
        try (ExternalSorter byRow = new ExternalSorter(store, cancellation);
                ExternalSorter result = new ExternalSorter(store, cancellation)) {
            Map<RowLayout, List<Field>> counted = new HashMap<>();
            List<Field> ignored = options.schema().fields().stream()
                    .filter(column -> options.ignored().contains(column.id()))
                    .toList();
            for (CommitRows rows : versions) {
                new UpdateImages(store, rows, cancellation).forEachRow((ref, row) -> {
                    Fingerprint id = Fingerprint.of(row, options.key());
                    Fingerprint all = Fingerprint.of(
                            row, counted.computeIfAbsent(row.layout(), layout -> options.countedIn(layout.schema())));
                    Fingerprint rest = Fingerprint.of(row, ignored);
                    byRow.add(
                            ignored.isEmpty()
                                    ? ExternalSorter.key(id.high(), id.low(), all.high(), all.low())
                                    : ExternalSorter.key(
                                            id.high(), id.low(), all.high(), all.low(), rest.high(), rest.low()),
                            ref);
                });
            }
            NetChangeCalculator netting = new NetChangeCalculator(options, result);
            byRow.drain(netting::accept);
            netting.endIdenticalRows();
            netting.endAlikeRows();
            netting.endKey();
            RowRefList refs = into.write(out -> result.drain((order, ref) -> out.accept(ref)));
            return new Result(refs, netting.counts, netting.duplicateKeys);
        }
    }

    private void accept(byte[] key, RowRef ref) {
        if (!Arrays.equals(key, groupKey)) {
            endIdenticalRows();
            if (!Arrays.equals(key, 0, 2 * KEY_BYTES, groupKey, 0, 2 * KEY_BYTES)) {
                endAlikeRows();
            }
            if (!Arrays.equals(key, 0, KEY_BYTES, groupKey, 0, KEY_BYTES)) {
                endKey();
            }
            groupKey = key;
        }
        (ref.after() == RowRef.NONE ? removed : added).add(ref.latest());
        lastVersionOfRow = ref.version();
        lastVersionOfKey = Math.max(lastVersionOfKey, lastVersionOfRow);
    }

    private void endIdenticalRows() {
        long[] before = removed.build().toArray();
        long[] after = added.build().toArray();
        removed = LongStream.builder();
        added = LongStream.builder();
        removedOfKey += before.length;
        addedOfKey += after.length;
        // After cancelling, what remains is the earliest removals or the latest additions.
        for (int i = 0; i < before.length - after.length; i++) {
            addAlike(new RowRef(before[i], RowRef.NONE, lastVersionOfRow));
        }
        for (int i = before.length; i < after.length; i++) {
            addAlike(new RowRef(RowRef.NONE, after[i], lastVersionOfRow));
        }
    }

    /** Takes a row that is equal to those being held, except in ignored columns. The held ones are all on one side. */
    private void addAlike(RowRef ref) {
        RowRef held = remainingAlike.peek();
        if (held == null || (held.after() == RowRef.NONE) == (ref.after() == RowRef.NONE)) {
            remainingAlike.add(ref);
        } else {
            emit(joined(remainingAlike.remove(), ref, Math.max(held.version(), ref.version())));
        }
    }

    private void endAlikeRows() {
        while (!remainingAlike.isEmpty()) {
            addRemaining(remainingAlike.remove());
        }
    }

    /** NONE is negative, so max takes each side from the row that has it. */
    private static RowRef joined(RowRef one, RowRef other, long version) {
        return new RowRef(Math.max(one.before(), other.before()), Math.max(one.after(), other.after()), version);
    }

    /** Holds a remaining row until its key ends, or emits it at once if there is no key or the key is a duplicate. */
    private void addRemaining(RowRef ref) {
        if (hasKey && !keyIsDuplicate) {
            boolean isAfter = ref.after() != RowRef.NONE;
            if (remainingOfKey.stream().noneMatch(other -> (other.after() != RowRef.NONE) == isAfter)) {
                remainingOfKey.add(ref);
                return;
            }
            keyIsDuplicate = true;
            duplicateKeys++;
            remainingOfKey.forEach(this::emit);
            remainingOfKey.clear();
        }
        emit(ref);
    }

    private void endKey() {
        if (hasKey && ofSnapshots && !keyIsDuplicate && Math.max(removedOfKey, addedOfKey) > 1) {
            duplicateKeys++;
            remainingOfKey.forEach(this::emit);
        } else if (!remainingOfKey.isEmpty()) {
            emit(joined(remainingOfKey.get(0), remainingOfKey.get(remainingOfKey.size() - 1), lastVersionOfKey));
        }
        remainingOfKey.clear();
        keyIsDuplicate = false;
        lastVersionOfKey = 0;
        removedOfKey = 0;
        addedOfKey = 0;
    }

    private void emit(RowRef ref) {
        ChangeOperation operation = ref.isPair()
                ? ChangeOperation.UPDATE
                : ref.after() == RowRef.NONE ? ChangeOperation.DELETE : ChangeOperation.INSERT;
        counts = counts.plus(operation.countOfOne());
        result.add(ExternalSorter.key(ref.version(), ref.latest()), ref);
    }
}
