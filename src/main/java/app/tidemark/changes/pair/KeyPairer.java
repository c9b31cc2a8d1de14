package app.tidemark.changes.pair;

import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowRef;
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
final class KeyPairer {
    private final UpdateImages images;
    private final ExternalSorter result;
    private final RowStore.Cursor cursor;
    private LongStream.Builder befores = LongStream.builder();
    private LongStream.Builder afters = LongStream.builder();
    private byte[] groupKey = new byte[0];
    private long duplicateKeys;

    private KeyPairer(UpdateImages images, ExternalSorter result) {
        this.images = images;
        this.result = result;
        this.cursor = images.store().cursor();
    }

    /** Emits all of the commit's changes in stored order, and returns the number of keys that several rows shared. */
    static long pair(UpdateImages images, List<Field> columns, Consumer<RowRef> out) {
        try (ExternalSorter byKey = new ExternalSorter(images.store(), images.cancellation());
                ExternalSorter result = new ExternalSorter(images.store(), images.cancellation())) {
            KeyPairer matcher = new KeyPairer(images, result);
            images.forEachRow((entry, row) -> {
                if (images.isImage(row)) {
                    Fingerprint key = Fingerprint.of(row, columns);
                    byKey.add(ExternalSorter.key(key.high(), key.low()), entry);
                } else {
                    result.add(ExternalSorter.key(entry.first()), entry);
                }
            });
            byKey.drain(matcher::accept);
            matcher.endGroup();
            result.drain((key, entry) -> out.accept(entry));
            return matcher.duplicateKeys;
        }
    }

    private void accept(byte[] key, RowRef entry) {
        if (!Arrays.equals(key, groupKey)) {
            endGroup();
            groupKey = key;
        }
        (entry.after() == RowRef.NONE ? befores : afters).add(entry.latest());
    }

    private void endGroup() {
        long[] before = befores.build().toArray();
        long[] after = afters.build().toArray();
        befores = LongStream.builder();
        afters = LongStream.builder();
        duplicateKeys += before.length > 1 || after.length > 1 ? 1 : 0;
        // If all the images on one side are identical, every way of pairing them gives the same result.
        if (before.length == after.length && (areIdentical(before) || areIdentical(after))) {
            IntStream.range(0, before.length).forEach(i -> emit(before[i], after[i]));
        } else {
            LongStream.of(before).forEach(place -> emit(place, RowRef.NONE));
            LongStream.of(after).forEach(place -> emit(RowRef.NONE, place));
        }
    }

    private boolean areIdentical(long[] places) {
        if (places.length < 2) {
            return true;
        }
        StoredRow first = cursor.at(places[0]);
        return LongStream.of(places)
                .allMatch(place ->
                        RowComparison.changedColumns(first, cursor.at(place)).isEmpty());
    }

    private void emit(long before, long after) {
        RowRef entry = new RowRef(before, after, images.block().version());
        result.add(ExternalSorter.key(entry.first()), entry);
    }
}
