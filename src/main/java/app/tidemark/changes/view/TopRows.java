package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.model.Cancellation;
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
    private record Ranked(byte[] key, long position, Entry entry) implements Comparable<Ranked> {
        @Override
        public int compareTo(Ranked other) {
            int byKey = Arrays.compareUnsigned(key, other.key);
            return byKey != 0 ? byKey : Long.compare(position, other.position);
        }
    }

    private record Slice(Entries entries, long first) {}

    /** @param keys creates a sort key function for each thread */
    static List<Entry> of(
            List<Entries> all, int count, Supplier<Function<Entry, byte[]>> keys, Cancellation cancellation) {
        List<Slice> slices = new ArrayList<>();
        long place = 0;
        for (Entries entries : all) {
            for (long from = 0; from < entries.size(); from += SLICE) {
                slices.add(new Slice(entries.slice(from, SLICE), place + from));
            }
            place += entries.size();
        }
        return slices.parallelStream()
                .flatMap(slice -> {
                    cancellation.check();
                    Function<Entry, byte[]> keyOf = keys.get();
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
