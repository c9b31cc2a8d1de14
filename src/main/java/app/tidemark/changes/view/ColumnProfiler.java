package app.tidemark.changes.view;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Field;
import app.tidemark.model.Value;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.ViewKind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what some updates did to each column, in bounded memory. */
public final class ColumnProfiler {
    private static final int MAX_TRANSITIONS = 5;
    private static final int TEXT_LIMIT = 200;

    private final ValueFormatter text = new ValueFormatter(ZoneId.systemDefault());
    private final Map<String, Tally> byColumn = new LinkedHashMap<>();

    /** The profiles of the updates in a list. */
    public static List<ColumnProfile> of(ChangeList list, Cancellation cancellation) {
        ColumnProfiler profiler = new ColumnProfiler();
        profiler.addAll(list, cancellation);
        return profiler.profiles();
    }

    public static List<ColumnProfile> of(
            RowStore store, PairedCommit paired, Set<String> ignored, Cancellation cancellation) {
        ColumnProfiler profiler = new ColumnProfiler();
        StoredChangeReader reader = new StoredChangeReader(store, ViewKind.PAIRED);
        for (RowRef ref : paired.entries()) {
            cancellation.check();
            if (ref.isPair()) {
                profiler.add(reader.read(ref).ignoring(ignored));
            }
        }
        return profiler.profiles();
    }

    public void addAll(ChangeList list, Cancellation cancellation) {
        if (list.counts().updates() > 0) {
            list.forEachRow(cancellation, this::add);
        }
    }

    public void add(StoredChange change) {
        for (Field column : change.changed()) {
            byColumn.computeIfAbsent(column.id(), first -> new Tally(column))
                    .add(
                            column,
                            requireNonNull(change.before()).getAs(column),
                            change.latest().get(column));
        }
    }

    /** The most changed column first. */
    public List<ColumnProfile> profiles() {
        return byColumn.values().stream()
                .map(Tally::profile)
                .sorted(Comparator.comparing(ColumnProfile::changed, Comparator.reverseOrder()))
                .toList();
    }

    private @Nullable Object abbreviated(@Nullable Object value) {
        boolean large = value instanceof Value
                || value instanceof List
                || (value instanceof String string && string.length() > TEXT_LIMIT);
        return large ? new ColumnProfile.Abbreviated(text.formatTruncated(TEXT_LIMIT, value)) : value;
    }

    /** Null for a value that can't be added up. */
    private static @Nullable BigDecimal addend(@Nullable Object value) {
        if (value == null || value instanceof BigDecimal) {
            return value == null ? BigDecimal.ZERO : (BigDecimal) value;
        }
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString())
                : null;
    }

    private final class Tally {
        private final FrequentItems<ValueDiff> transitions = new FrequentItems<>();
        private final FrequentItems<Optional<Object>> newValues = new FrequentItems<>();
        private Field column;
        private ColumnProfile.@Nullable Sums sums = new ColumnProfile.Sums(BigDecimal.ZERO, BigDecimal.ZERO);
        private long changed;
        private long nulled;

        Tally(Field column) {
            this.column = column;
        }

        void add(Field asNamedNow, @Nullable Object before, @Nullable Object after) {
            column = asNamedNow;
            changed++;
            nulled += after == null ? 1 : 0;
            for (ValueDiff diff : ValueDiff.between(before, after)) {
                transitions.add(new ValueDiff(diff.path(), abbreviated(diff.before()), abbreviated(diff.after())));
            }
            if (!(abbreviated(after) instanceof ColumnProfile.Abbreviated)) {
                newValues.add(Optional.ofNullable(after));
            }
            BigDecimal old = addend(before);
            BigDecimal now = addend(after);
            sums = sums == null || old == null || now == null || !column.type().isNumber()
                    ? null
                    : new ColumnProfile.Sums(
                            sums.before().add(old), sums.after().add(now));
        }

        ColumnProfile profile() {
            return new ColumnProfile(
                    column,
                    changed,
                    nulled,
                    transitions
                            .mostFrequent()
                            // After inexact counting, a count of one says nothing.
                            .filter(found -> transitions.isExact() || found.getValue() > 1)
                            .limit(MAX_TRANSITIONS)
                            .map(found -> new ColumnProfile.Transition(
                                    found.getKey(), found.getValue(), transitions.isExact()))
                            .toList(),
                    newValues
                            .mostFrequent()
                            .findFirst()
                            .filter(found -> newValues.isExact())
                            .map(found ->
                                    new ColumnProfile.NewValue(found.getKey().orElse(null), found.getValue())),
                    Optional.ofNullable(sums));
        }
    }
}
