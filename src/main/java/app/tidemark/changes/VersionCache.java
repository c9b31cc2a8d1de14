package app.tidemark.changes;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.prune.MatchedRows;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ListSection;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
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
    private PairingOptions pairedBy = PairingOptions.NONE;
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

    boolean isPaired(long version, PairingOptions options) {
        return pairedBy.equals(options) && paired.containsKey(version);
    }

    PairedCommit paired(Commit commit, CommitRows rows, PairingOptions options, Cancellation cancellation) {
        if (!pairedBy.equals(options)) {
            paired.clear();
            pairedBy = options;
        }
        UpdatePairer pairer = new UpdatePairer(store, cancellation);
        return paired.computeIfAbsent(
                rows.version(),
                version -> Optional.ofNullable(parts.get(version))
                        .flatMap(MatchedRows::pairs)
                        .orElseGet(() -> options.pair(pairer, commit, rows))
                        .ignoring(options.ignored(), pairer));
    }

    /** Clears the filtered versions if the view, key, filter or columns have changed. */
    void filterBy(ChangeQuery query, Schema columns, PairingOptions options) {
        List<Object> settings = List.of(query.view(), options, query.filter(), columns);
        if (!filteredBy.equals(settings)) {
            filtered.clear();
            filteredBy = settings;
        }
    }

    ListSection filtered(long version, Supplier<ListSection> filter) {
        return filtered.computeIfAbsent(version, first -> filter.get());
    }
}
