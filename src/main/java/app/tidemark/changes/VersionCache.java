package app.tidemark.changes;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.prune.MatchedRows;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ListSection;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.VersionRange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Caches the versions that have been read, with their latest pairing and filtering. Not thread-safe. */
final class VersionCache {
    private final RowStore store;
    private final boolean pruned;
    private final Set<Long> readVersions = new HashSet<>();
    private final NavigableMap<Long, CommitRows> rowsByVersion = new TreeMap<>();
    private final Map<Long, PairedCommit> paired = new HashMap<>();
    private final Map<Long, ListSection> filtered = new HashMap<>();
    private final Map<Long, MatchedRows> parts = new HashMap<>();
    private List<String> pairedBy = List.of();
    private List<Object> filteredBy = List.of();

    /** @param pruned whether versions are read for one condition, so that some of their rows may be missing */
    VersionCache(RowStore store, boolean pruned) {
        this.store = store;
        this.pruned = pruned;
    }

    boolean isPruned() {
        return pruned;
    }

    RowStore store() {
        return store;
    }

    /** @param found the rows of each of those versions that has any */
    void add(VersionRange versions, List<MatchedRows> found) {
        for (MatchedRows next : found) {
            rowsByVersion.put(next.rows().version(), next.rows());
            if (!next.whole()) {
                parts.put(next.rows().version(), next);
            }
        }
        LongStream.rangeClosed(versions.from(), versions.to()).forEach(readVersions::add);
    }

    /** Whether all the rows of a version are here. */
    boolean isWhole(long version) {
        return isRead(version) && (!pruned || (rowsByVersion.containsKey(version) && !parts.containsKey(version)));
    }

    boolean isRead(long version) {
        return readVersions.contains(version);
    }

    /** Empty for a version that is unread or has no rows. */
    Optional<CommitRows> at(long version) {
        return Optional.ofNullable(rowsByVersion.get(version));
    }

    /** Oldest first. */
    List<CommitRows> in(VersionRange range) {
        return List.copyOf(
                rowsByVersion.subMap(range.from(), true, range.to(), true).values());
    }

    boolean isPaired(long version, List<Field> key) {
        return pairedBy.equals(ids(key)) && paired.containsKey(version);
    }

    PairedCommit paired(Commit commit, CommitRows rows, List<Field> key, Cancellation cancellation) {
        if (!pairedBy.equals(ids(key))) {
            paired.clear();
            pairedBy = ids(key);
        }
        return Optional.ofNullable(parts.get(rows.version()))
                .flatMap(MatchedRows::pairs)
                .orElseGet(() -> paired.computeIfAbsent(
                        rows.version(), version -> new UpdatePairer(store, cancellation).pair(commit, rows, key)));
    }

    /** Clears the filtered versions if the view, key, filter or columns have changed. */
    void filterBy(ChangeQuery query, Schema columns, List<Field> key) {
        List<Object> settings = List.of(query.view(), ids(key), query.filter(), columns);
        if (!filteredBy.equals(settings)) {
            filtered.clear();
            filteredBy = settings;
        }
    }

    ListSection filtered(long version, Supplier<ListSection> filter) {
        return filtered.computeIfAbsent(version, first -> filter.get());
    }

    private static List<String> ids(List<Field> key) {
        return key.stream().map(Field::id).toList();
    }
}
