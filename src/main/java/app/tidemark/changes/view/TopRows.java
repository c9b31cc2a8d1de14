package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.concurrent.Cancellation;
import com.google.common.collect.Comparators;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the first rows in sort order in one parallel pass, so that they can be shown before the full sort ends. */
final class TopRows {
    private static final long SLICE = 1 << 17;

    private TopRows() {}

    /** Ordered by sort key, and then by position in the unsorted list, as the full sort is. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Ranked(byte[] key, long position, RowRef entry) implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            int byKey = Arrays.compareUnsigned(key, other.key);
            return byKey != 0 ? byKey : Long.compare(position, other.position);
        }
    }

    private record Slice(RowRefList entries, long first) {}

    /** @param keys creates a sort key function for each thread */
    static List<RowRef> of(
            List<RowRefList> all, int count, Supplier<Function<RowRef, byte[]>> keys, Cancellation cancellation) {
        List<Slice> slices = new ArrayList<>();
        long place = 0;
        for (RowRefList entries : all) {
            for (long from = 0; from < entries.size(); from += SLICE) {
                slices.add(new Slice(entries.slice(from, SLICE), place + from));
            }
            place += entries.size();
        }
        return slices.parallelStream()
                .flatMap(slice -> {
                    cancellation.check();
                    Function<RowRef, byte[]> keyOf = keys.get();
                    return Streams.mapWithIndex(
                            Streams.stream(slice.entries()),
                            (entry, i) -> new Ranked(keyOf.apply(entry), slice.first() + i, requireNonNull(entry)))
                            .collect(Comparators.least(count, Comparator.naturalOrder()))
                            .stream();
                })
                .collect(Comparators.least(count, Comparator.naturalOrder()))
                .stream()
                .map(Ranked::entry)
                .toList();
    }
}
