package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * Computes the net change over a range of versions: the rows that differ between its start and its end.
 *
 * <p>Deletes and preimages are removed rows, and inserts and postimages are added rows. They are all sorted by the
 * fingerprint of their key and then of their whole content, and read once:
 *
 * <ol>
 *   <li>Among identical rows, each removal cancels one addition. This needs no key and is exact.
 *   <li>If one removed and one added row remain for a key, they become an update. If more than one remains on either
 *       side, the key is not unique, and its rows stay deletes and inserts.
 * </ol>
 */
public final class NetChangeCalculator {
    private static final int KEY_BYTES = 2 * Long.BYTES;

    private final boolean hasKey;
    private final ExternalSorter result;
    private final List<RowRef> remainingOfKey = new ArrayList<>(2);
    private LongStream.Builder removed = LongStream.builder();
    private LongStream.Builder added = LongStream.builder();
    private byte[] groupKey = new byte[2 * KEY_BYTES];
    private long lastVersionOfRow;
    private long lastVersionOfKey;
    private boolean keyIsDuplicate;
    private long duplicateKeys;
    private ChangeCounts counts = ChangeCounts.NONE;

    /** @param duplicateKeys how many key values several rows shared; those rows stay inserts and deletes */
    public record Result(RowRefList entries, ChangeCounts counts, long duplicateKeys) {}

    private NetChangeCalculator(boolean hasKey, ExternalSorter result) {
        this.hasKey = hasKey;
        this.result = result;
    }

    /**
     * @param versions oldest first
     * @param schema the columns at the end of the range; a column that was dropped earlier is not compared
     */
    public static Result compute(
            RowStore store, List<CommitRows> versions, Schema schema, List<Field> key, Cancellation cancellation) {
        return compute(store, versions, schema, key, store.refs(), cancellation);
    }

    public static Result compute(
            RowStore store,
            List<CommitRows> versions,
            Schema schema,
            List<Field> key,
            RowRefFile into,
            Cancellation cancellation) {
        try (ExternalSorter byRow = new ExternalSorter(store, cancellation);
                ExternalSorter result = new ExternalSorter(store, cancellation)) {
            Map<RowLayout, List<Field>> compared = new HashMap<>();
            for (CommitRows rows : versions) {
                new UpdateImages(store, rows, cancellation).forEachRow((ref, row) -> {
                    Fingerprint id = Fingerprint.of(row, key);
                    List<Field> columns =
                            compared.computeIfAbsent(row.layout(), layout -> columnsToCompare(layout.schema(), schema));
                    Fingerprint all = Fingerprint.of(row, columns);
                    byRow.add(ExternalSorter.key(id.high(), id.low(), all.high(), all.low()), ref);
                });
            }
            NetChangeCalculator netting = new NetChangeCalculator(!key.isEmpty(), result);
            byRow.drain(netting::accept);
            netting.endIdenticalRows();
            netting.endKey();
            RowRefList refs = into.write(out -> result.drain((order, ref) -> out.accept(ref)));
            return new Result(refs, netting.counts, netting.duplicateKeys);
        }
    }

    /** A number that is the same for any two rows that can affect each other, so that the work can be divided by it. */
    public static long groupOf(StoredRow row, Schema schema, List<Field> key) {
        return Fingerprint.of(row, key.isEmpty() ? columnsToCompare(row.schema(), schema) : key)
                .high();
    }

    /** The columns to compare. Rows that share no column with the final schema are compared on their own columns. */
    private static List<Field> columnsToCompare(Schema own, Schema last) {
        return last.fields().stream().anyMatch(field -> own.indexOf(field) >= 0) ? last.fields() : own.fields();
    }

    private void accept(byte[] key, RowRef ref) {
        if (!Arrays.equals(key, groupKey)) {
            endIdenticalRows();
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
        // After cancelling, what remains is the earliest removals or the latest additions.
        for (int i = 0; i < before.length - after.length; i++) {
            addRemaining(new RowRef(before[i], RowRef.NONE, lastVersionOfRow));
        }
        for (int i = before.length; i < after.length; i++) {
            addRemaining(new RowRef(RowRef.NONE, after[i], lastVersionOfRow));
        }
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
        if (!remainingOfKey.isEmpty()) {
            RowRef one = remainingOfKey.get(0);
            RowRef other = remainingOfKey.get(remainingOfKey.size() - 1);
            // NONE is negative, so max takes each side from the row that has it.
            emit(new RowRef(
                    Math.max(one.before(), other.before()), Math.max(one.after(), other.after()), lastVersionOfKey));
        }
        remainingOfKey.clear();
        keyIsDuplicate = false;
        lastVersionOfKey = 0;
    }

    private void emit(RowRef ref) {
        ChangeOperation operation = ref.isPair()
                ? ChangeOperation.UPDATE
                : ref.after() == RowRef.NONE ? ChangeOperation.DELETE : ChangeOperation.INSERT;
        counts = counts.plus(operation.countOfOne());
        result.add(ExternalSorter.key(ref.version(), ref.latest()), ref);
    }
}
