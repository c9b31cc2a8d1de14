package app.tidemark.changes.pair;

import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.EntrySorter;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Pairs the preimages and postimages of one commit that have equal values in the given columns.
 *
 * <p>It sorts the images by the fingerprint of those columns, so that candidates form a group. A group is paired only
 * if the result is unambiguous. A second sort restores the stored order.
 */
final class KeyMatcher {
    private final Images images;
    private final EntrySorter result;
    private final RowStore.Cursor cursor;
    private LongStream.Builder befores = LongStream.builder();
    private LongStream.Builder afters = LongStream.builder();
    private byte[] group = new byte[0];
    private long duplicateKeys;

    private KeyMatcher(Images images, EntrySorter result) {
        this.images = images;
        this.result = result;
        this.cursor = images.store().cursor();
    }

    /** Emits all of the commit's changes in stored order, and returns the number of keys that several rows shared. */
    static long pair(Images images, List<Field> columns, Consumer<Entry> out) {
        try (EntrySorter byKey = new EntrySorter(images.store(), images.cancellation());
                EntrySorter result = new EntrySorter(images.store(), images.cancellation())) {
            KeyMatcher matcher = new KeyMatcher(images, result);
            images.forEachRow((entry, row) -> {
                if (images.includes(row)) {
                    Fingerprint key = Fingerprint.of(row, columns);
                    byKey.add(EntrySorter.key(key.high(), key.low()), entry);
                } else {
                    result.add(EntrySorter.key(entry.first()), entry);
                }
            });
            byKey.drain(matcher::see);
            matcher.endGroup();
            result.drain((key, entry) -> out.accept(entry));
            return matcher.duplicateKeys;
        }
    }

    private void see(byte[] key, Entry entry) {
        if (!Arrays.equals(key, group)) {
            endGroup();
            group = key;
        }
        (entry.after() == Entry.NONE ? befores : afters).add(entry.latest());
    }

    private void endGroup() {
        long[] before = befores.build().toArray();
        long[] after = afters.build().toArray();
        befores = LongStream.builder();
        afters = LongStream.builder();
        duplicateKeys += before.length > 1 || after.length > 1 ? 1 : 0;
        // If all the images on one side are identical, every way of pairing them gives the same result.
        if (before.length == after.length && (areAlike(before) || areAlike(after))) {
            IntStream.range(0, before.length).forEach(i -> emit(before[i], after[i]));
        } else {
            LongStream.of(before).forEach(place -> emit(place, Entry.NONE));
            LongStream.of(after).forEach(place -> emit(Entry.NONE, place));
        }
    }

    private boolean areAlike(long[] places) {
        if (places.length < 2) {
            return true;
        }
        StoredRow first = cursor.at(places[0]);
        return LongStream.of(places)
                .allMatch(place -> Differences.between(first, cursor.at(place)).isEmpty());
    }

    private void emit(long before, long after) {
        Entry entry = new Entry(before, after, images.block().version());
        result.add(EntrySorter.key(entry.first()), entry);
    }
}
