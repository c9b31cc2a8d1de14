package app.tidemark.changes;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.UpdatePairer;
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

/** The versions that have been read, with their last pairing and their last filtering. For one thread at a time. */
final class VersionCache {
    private final RowStore store;
    private final Set<Long> done = new HashSet<>();
    private final NavigableMap<Long, CommitRows> blocks = new TreeMap<>();
    private final Map<Long, PairedCommit> paired = new HashMap<>();
    private final Map<Long, ListSection> filtered = new HashMap<>();
    private List<String> pairedBy = List.of();
    private List<Object> filteredBy = List.of();

    VersionCache(RowStore store) {
        this.store = store;
    }

    RowStore store() {
        return store;
    }

    /** @param found a block for each of those versions that has rows */
    void add(VersionRange versions, List<CommitRows> found) {
        found.forEach(block -> blocks.put(block.version(), block));
        LongStream.rangeClosed(versions.from(), versions.to()).forEach(done::add);
    }

    boolean isRead(long version) {
        return done.contains(version);
    }

    /** Nothing for a version that is unread or has no rows. */
    Optional<CommitRows> at(long version) {
        return Optional.ofNullable(blocks.get(version));
    }

    /** Oldest first. */
    List<CommitRows> in(VersionRange range) {
        return List.copyOf(blocks.subMap(range.from(), true, range.to(), true).values());
    }

    boolean isPaired(long version, List<Field> key) {
        return pairedBy.equals(ids(key)) && paired.containsKey(version);
    }

    PairedCommit paired(Commit commit, CommitRows block, List<Field> key, Cancellation cancellation) {
        if (!pairedBy.equals(ids(key))) {
            paired.clear();
            pairedBy = ids(key);
        }
        return paired.computeIfAbsent(
                block.version(), version -> new UpdatePairer(store, cancellation).pair(commit, block, key));
    }

    /** Forgets the filtered versions, unless they were filtered in just this way. */
    void filterBy(ChangeQuery query, Schema columns, List<Field> key) {
        List<Object> shape = List.of(query.view(), ids(key), query.filter(), columns);
        if (!filteredBy.equals(shape)) {
            filtered.clear();
            filteredBy = shape;
        }
    }

    ListSection filtered(long version, Supplier<ListSection> filter) {
        return filtered.computeIfAbsent(version, first -> filter.get());
    }

    private static List<String> ids(List<Field> key) {
        return key.stream().map(Field::id).toList();
    }
}
