package app.tidemark.changes.cluster;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.view.ChangePredicate;
import app.tidemark.changes.view.SortKey;
import app.tidemark.changes.view.SqlCondition;
import app.tidemark.changes.view.WherePredicate;
import app.tidemark.condition.WhereClause;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Bytes;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which lines of a view are kept, and in what order. It runs in each task.
 *
 * @param columns those of the whole range
 * @param inSpark the condition, if any part of it needs Spark
 * @param zone the user's, in which times are searched
 */
public record LineSelector(
        ChangeFilter filter,
        Schema columns,
        @Nullable WhereClause where,
        RowProjection.@Nullable Planned inSpark,
        ZoneId zone,
        Order order)
        implements Serializable {
    /**
     * The order of the lines. Without a sort it is by version, and then as stored.
     *
     * @param newestFirst whether a sort puts the later version first among equal lines
     * @param unpairedLast whether a version's unpaired images come after its other lines
     */
    public record Order(ChangeQuery.@Nullable Sort sort, boolean newestFirst, boolean unpairedLast)
            implements Serializable {}

    /** Keeps every line. */
    public static LineSelector all(boolean unpairedLast) {
        return new LineSelector(
                ChangeFilter.NONE, Schema.EMPTY, null, null, ZoneOffset.UTC, new Order(null, false, unpairedLast));
    }

    /** @param totals what the task has counted. It may grow while the changes are being taken. */
    Iterator<Block> select(Iterator<StoredChange> changes, ViewKind view, Map<Long, VersionTotals> totals) {
        WherePredicate condition = where == null
                ? null
                : new WherePredicate(
                        where, () -> new SqlCondition(requireNonNull(inSpark).open()));
        ChangePredicate predicate = new ChangePredicate(filter, condition, zone);
        Iterator<StoredChange> shown = Iterators.concat(Iterators.transform(changes, change -> {
            List<StoredChange> matches = predicate.matching(change, view);
            List<StoredChange> kept = matches.stream()
                    .filter(line -> !filter.hidden().contains(line.effect()))
                    .toList();
            ChangeCounts raw = change.view() == ViewKind.RAW ? change.counts() : ChangeCounts.NONE;
            ChangeCounts matching =
                    matches.stream().map(StoredChange::counts).reduce(ChangeCounts.NONE, ChangeCounts::plus);
            totals.merge(
                    change.version(),
                    new VersionTotals(change.version(), raw, matching, kept.size(), null, 0),
                    VersionTotals::plus);
            return kept.iterator();
        }));
        return Block.pack(
                Iterators.transform(shown, change -> Shuffle.entry(0, keyOf(change), Block.encode(change))),
                () -> List.copyOf(totals.values()));
    }

    private byte[] keyOf(StoredChange change) {
        long position = change.latest().header().position();
        if (change.view() == ViewKind.PAIRED && change.before() != null) {
            position = Math.min(position, change.before().header().position());
        }
        boolean last = order.unpairedLast() && change.effect() == ChangeOperation.UNPAIRED;
        ChangeQuery.Sort sort = order.sort();
        if (sort == null) {
            return ExternalSorter.key(change.version(), last ? Long.MIN_VALUE | position : position);
        }
        long version = order.newestFirst() ? Long.MAX_VALUE - change.version() : change.version();
        return Bytes.concat(SortKey.of(change, sort, columns), ExternalSorter.key(version, position));
    }
}
