package app.tidemark.changes.view;

import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.model.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The first few entries of a sorted list, found in one pass on every processor, long before the sort is done. */
final class TopRows {
    private static final long SLICE = 1 << 17;
    private static final Comparator<Ranked> ORDER = Comparator.<Ranked, byte[]>comparing(
                    ranked -> ranked.key, Arrays::compareUnsigned)
            .thenComparingLong(ranked -> ranked.place);

    private TopRows() {}

    private static final class Ranked {
        private final byte[] key;
        private final long place;
        private final Entry entry;

        Ranked(byte[] key, long place, Entry entry) {
            this.key = key;
            this.place = place;
            this.entry = entry;
        }
    }

    private record Slice(Entries entries, long first) {}

    /** @param keys gives each thread its own way to find an entry's key */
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
                .map(slice -> best(slice, count, keys.get(), cancellation))
                .reduce(
                        List.of(),
                        (some, others) -> Stream.concat(some.stream(), others.stream())
                                .sorted(ORDER)
                                .limit(count)
                                .toList())
                .stream()
                .map(ranked -> ranked.entry)
                .toList();
    }

    /** Keeps twice as many, and cuts back when that is full, which stays quick where every row beats the last. */
    private static List<Ranked> best(Slice slice, int count, Function<Entry, byte[]> keyOf, Cancellation cancellation) {
        cancellation.check();
        List<Ranked> best = new ArrayList<>();
        byte[] worst = null;
        long place = slice.first();
        for (Entry entry : slice.entries()) {
            byte[] key = keyOf.apply(entry);
            if (worst == null || Arrays.compareUnsigned(key, worst) < 0) {
                best.add(new Ranked(key, place, entry));
                if (best.size() == 2 * count) {
                    best.sort(ORDER);
                    best.subList(count, best.size()).clear();
                    worst = best.get(count - 1).key;
                }
            }
            place++;
        }
        return best;
    }
}
