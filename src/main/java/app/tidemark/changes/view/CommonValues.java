package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.Field;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.ViewKind;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The most common old and new values of each column that a commit changed. */
public final class CommonValues {
    private static final int MAX_TRACKED = 2_000;
    private static final int MAX_SHOWN = 5;
    private static final int TEXT_LIMIT = 200;

    /** @param exact false if the column had too many different changes to count each; the count is then a minimum */
    public record Transition(String path, String before, String after, long rows, boolean exact) {}

    private final Map<List<String>, long[]> counts = new HashMap<>();
    private boolean exact = true;

    private CommonValues() {}

    /** Returns the most common transitions of each changed column, by column id. */
    public static Map<String, List<Transition>> of(RowStore store, PairedCommit paired, Cancellation cancellation) {
        ValueFormatter text = new ValueFormatter(ZoneId.systemDefault());
        StoredChangeReader reader = new StoredChangeReader(store, ViewKind.PAIRED);
        Map<String, CommonValues> byColumn = new HashMap<>();
        for (RowRef ref : paired.entries()) {
            cancellation.check();
            if (ref.isPair()) {
                StoredChange change = reader.read(ref);
                for (Field column : change.changed()) {
                    Object before = requireNonNull(change.before()).get(column);
                    CommonValues values = byColumn.computeIfAbsent(column.id(), id -> new CommonValues());
                    ValueDiff.between(before, change.latest().get(column))
                            .forEach(diff -> values.count(List.of(
                                    diff.path(),
                                    text.formatTruncated(TEXT_LIMIT, diff.before()),
                                    text.formatTruncated(TEXT_LIMIT, diff.after()))));
                }
            }
        }
        return byColumn.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, column -> column.getValue().top()));
    }

    /** The Misra–Gries algorithm: when the map is full, every count drops by one, so only frequent values stay. */
    private void count(List<String> transition) {
        counts.computeIfAbsent(transition, t -> new long[1])[0]++;
        if (counts.size() > MAX_TRACKED) {
            exact = false;
            counts.values().removeIf(count -> --count[0] == 0);
        }
    }

    private List<Transition> top() {
        return counts.entrySet().stream()
                .map(entry -> new Transition(
                        entry.getKey().get(0),
                        entry.getKey().get(1),
                        entry.getKey().get(2),
                        entry.getValue()[0],
                        exact))
                .sorted(Comparator.comparingLong(Transition::rows)
                        .reversed()
                        .thenComparing(Transition::before)
                        .thenComparing(Transition::after))
                .limit(MAX_SHOWN)
                .toList();
    }
}
