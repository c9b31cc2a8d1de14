package app.tidemark.changes.pair;

import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.EntryFile;
import app.tidemark.changes.store.EntrySorter;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Effect;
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
public final class Netting {
    private static final int KEY_BYTES = 2 * Long.BYTES;

    private final boolean keyed;
    private final EntrySorter result;
    private final List<Entry> leftOfKey = new ArrayList<>(2);
    private LongStream.Builder befores = LongStream.builder();
    private LongStream.Builder afters = LongStream.builder();
    private byte[] group = new byte[2 * KEY_BYTES];
    private long lastOfRow;
    private long lastOfKey;
    private boolean keyIsDuplicate;
    private long duplicateKeys;
    private ChangeCounts counts = ChangeCounts.NONE;

    /** @param duplicateKeys how many key values several rows shared; those rows stay inserts and deletes */
    public record Net(Entries entries, ChangeCounts counts, long duplicateKeys) {}

    private Netting(boolean keyed, EntrySorter result) {
        this.keyed = keyed;
        this.result = result;
    }

    /**
     * @param blocks oldest first
     * @param schema the columns at the end of the range; a column that was dropped earlier is not compared
     */
    public static Net of(
            RowStore store, List<Block> blocks, Schema schema, List<Field> key, Cancellation cancellation) {
        return of(store, blocks, schema, key, store.entries(), cancellation);
    }

    public static Net of(
            RowStore store,
            List<Block> blocks,
            Schema schema,
            List<Field> key,
            EntryFile into,
            Cancellation cancellation) {
        try (EntrySorter byRow = new EntrySorter(store, cancellation);
                EntrySorter result = new EntrySorter(store, cancellation)) {
            Map<RowLayout, List<Field>> compared = new HashMap<>();
            for (Block block : blocks) {
                new Images(store, block, cancellation).forEachRow((entry, row) -> {
                    Fingerprint id = Fingerprint.of(row, key);
                    Fingerprint all = Fingerprint.of(
                            row, compared.computeIfAbsent(row.layout(), layout -> comparable(layout.schema(), schema)));
                    byRow.add(EntrySorter.key(id.high(), id.low(), all.high(), all.low()), entry);
                });
            }
            Netting netting = new Netting(!key.isEmpty(), result);
            byRow.drain(netting::see);
            netting.endRow();
            netting.endKey();
            Entries entries = into.write(out -> result.drain((order, entry) -> out.accept(entry)));
            return new Net(entries, netting.counts, netting.duplicateKeys);
        }
    }

    /** The columns to compare. Rows that share no column with the final schema are compared on their own columns. */
    private static List<Field> comparable(Schema own, Schema last) {
        return last.fields().stream().anyMatch(field -> own.indexOf(field) >= 0) ? last.fields() : own.fields();
    }

    private void see(byte[] key, Entry entry) {
        if (!Arrays.equals(key, group)) {
            endRow();
            if (!Arrays.equals(key, 0, KEY_BYTES, group, 0, KEY_BYTES)) {
                endKey();
            }
            group = key;
        }
        (entry.after() == Entry.NONE ? befores : afters).add(entry.latest());
        lastOfRow = entry.version();
        lastOfKey = Math.max(lastOfKey, lastOfRow);
    }

    private void endRow() {
        long[] before = befores.build().toArray();
        long[] after = afters.build().toArray();
        befores = LongStream.builder();
        afters = LongStream.builder();
        // After cancelling, what remains is the earliest removals or the latest additions.
        for (int i = 0; i < before.length - after.length; i++) {
            keep(new Entry(before[i], Entry.NONE, lastOfRow));
        }
        for (int i = before.length; i < after.length; i++) {
            keep(new Entry(Entry.NONE, after[i], lastOfRow));
        }
    }

    /** Holds a remaining row until its key ends, or emits it at once if there is no key or the key is a duplicate. */
    private void keep(Entry entry) {
        if (keyed && !keyIsDuplicate) {
            boolean isAfter = entry.after() != Entry.NONE;
            if (leftOfKey.stream().noneMatch(other -> (other.after() != Entry.NONE) == isAfter)) {
                leftOfKey.add(entry);
                return;
            }
            keyIsDuplicate = true;
            duplicateKeys++;
            leftOfKey.forEach(this::emit);
            leftOfKey.clear();
        }
        emit(entry);
    }

    private void endKey() {
        if (!leftOfKey.isEmpty()) {
            Entry one = leftOfKey.get(0);
            Entry other = leftOfKey.get(leftOfKey.size() - 1);
            // NONE is negative, so max takes each side from the row that has it.
            emit(new Entry(Math.max(one.before(), other.before()), Math.max(one.after(), other.after()), lastOfKey));
        }
        leftOfKey.clear();
        keyIsDuplicate = false;
        lastOfKey = 0;
    }

    private void emit(Entry entry) {
        Effect effect = entry.isPair() ? Effect.UPDATE : entry.after() == Entry.NONE ? Effect.DELETE : Effect.INSERT;
        counts = counts.plus(effect.once());
        result.add(EntrySorter.key(entry.version(), entry.latest()), entry);
    }
}
