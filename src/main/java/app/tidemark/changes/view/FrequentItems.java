package app.tidemark.changes.view;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Counts items in bounded memory, by the Misra–Gries algorithm: when there are too many different ones, every count drops by one,
 * so only the frequent items stay.
 */
final class FrequentItems<T> {
    private static final int MAX_TRACKED = 2_000;

    private final Map<T, long[]> counts = new LinkedHashMap<>();
    private boolean exact = true;

    void add(T item) {
        counts.computeIfAbsent(item, first -> new long[1])[0]++;
        if (counts.size() > MAX_TRACKED) {
            exact = false;
            counts.values().removeIf(count -> --count[0] == 0);
        }
    }

    /** If not, each count is a minimum. */
    boolean isExact() {
        return exact;
    }

    /** The most frequent first, and among equals the one that was seen first. */
    Stream<Map.Entry<T, Long>> mostFrequent() {
        return counts.entrySet().stream()
                .map(entry -> Map.entry(entry.getKey(), entry.getValue()[0]))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    }
}
