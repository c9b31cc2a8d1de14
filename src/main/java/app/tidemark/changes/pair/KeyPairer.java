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
            KeyPairer pairer = new KeyPairer(images, result);
            images.forEachRow((ref, row) -> {
                if (images.isImage(row)) {
                    Fingerprint key = Fingerprint.of(row, columns);
                    byKey.add(ExternalSorter.key(key.high(), key.low()), ref);
                } else {
                    result.add(ExternalSorter.key(ref.first()), ref);
                }
            });
            byKey.drain(pairer::accept);
            pairer.endGroup();
            result.drain((key, ref) -> out.accept(ref));
            return pairer.duplicateKeys;
        }
    }

    private void accept(byte[] key, RowRef ref) {
        if (!Arrays.equals(key, groupKey)) {
            endGroup();
            groupKey = key;
        }
        (ref.after() == RowRef.NONE ? befores : afters).add(ref.latest());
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
            LongStream.of(before).forEach(offset -> emit(offset, RowRef.NONE));
            LongStream.of(after).forEach(offset -> emit(RowRef.NONE, offset));
        }
    }

    private boolean areIdentical(long[] offsets) {
        if (offsets.length < 2) {
            return true;
        }
        StoredRow first = cursor.at(offsets[0]);
        return LongStream.of(offsets)
                .allMatch(offset ->
                        RowComparison.changedColumns(first, cursor.at(offset)).isEmpty());
    }

    private void emit(long before, long after) {
        RowRef ref = new RowRef(before, after, images.rows().version());
        result.add(ExternalSorter.key(ref.first()), ref);
    }
}
