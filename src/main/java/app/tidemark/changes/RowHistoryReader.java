package app.tidemark.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.RowComparison;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.prune.KeyFilter;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Gap;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows one row backwards and forwards through a table's whole feed. Small commits are read in full and paired as in
 * the grid, so the row is still followed when its key changes. From large commits, only the rows with its key are read.
 */
final class RowHistoryReader {
    static final long WHOLE_BYTES = 16L << 20;

    private final RowStore store;
    private final Timeline timeline;
    private final List<Field> key;
    private final RangeLoader.Selection selection;
    private final Cancellation cancellation;
    private final VersionReader reader;
    private final Map<Long, PairedCommit> smallCommits = new HashMap<>();
    private final Set<Long> largeVersions = new HashSet<>();

    RowHistoryReader(
            SparkEngine engine,
            RowStore store,
            RangeLoader.Selection selection,
            List<Field> key,
            Cancellation cancellation) {
        this.store = store;
        this.timeline = selection.timeline();
        this.key = key;
        this.selection = selection;
        this.cancellation = cancellation;
        this.reader = new VersionReader(engine, timeline, store, cancellation);
    }

    RowHistory read(ChangeRow selected) {
        readSmallCommits();
        List<RowHistory.Event> events = new ArrayList<>();
        // An insert or a postimage is the row's state after its commit. A delete or a preimage is its state before.
        long lastEarlier = selected.kind().isAfter() ? selected.version() : selected.version() - 1;
        boolean truncated = walk(selected, lastEarlier + 1, 1, events);
        Collections.reverse(events);
        truncated |= walk(selected, lastEarlier, -1, events);
        return new RowHistory(events, key, gapsDuring(events), truncated);
    }

    private void readSmallCommits() {
        long bytes = 0;
        for (Commit commit : timeline.commits().stream()
                .filter(selection::wants)
                .sorted(Comparator.comparingLong(c -> c.fileSummary().bytes()))
                .toList()) {
            bytes += commit.fileSummary().bytes();
            if (bytes > WHOLE_BYTES) {
                largeVersions.add(commit.version());
            }
        }
        smallCommits.putAll(readPaired(
                timeline.versions(), commit -> !largeVersions.contains(commit.version()), ScanFilter.NONE, List.of()));
    }

    private Map<Long, PairedCommit> readPaired(
            VersionRange range, Predicate<Commit> which, ScanFilter filter, List<Field> pairBy) {
        Map<Long, PairedCommit> paired = new HashMap<>();
        UpdatePairer pairer = new UpdatePairer(store, cancellation);
        for (ReadSplit split : ReadSplit.plan(timeline, range, which.and(selection::wants))) {
            for (CommitRows rows : reader.read(split, FileFilter.ALL, filter)) {
                paired.put(rows.version(), pairer.pair(timeline.at(rows.version()), rows, pairBy));
            }
        }
        return paired;
    }

    /** Adds the row's events in one direction, and says whether it stopped at the limit. */
    private boolean walk(ChangeRow start, long from, int step, List<RowHistory.Event> events) {
        ChangeRow state = start;
        Map<Long, PairedCommit> rowsWithKey = null;
        int found = 0;
        for (long version = from; timeline.versions().contains(version); version += step) {
            if (largeVersions.contains(version) && rowsWithKey == null) {
                Commit end = step > 0 ? timeline.latest() : timeline.first();
                VersionRange rest = VersionRange.of(version).including(end.version());
                rowsWithKey =
                        readPaired(rest, commit -> largeVersions.contains(commit.version()), withKeyOf(state), key);
            }
            PairedCommit paired = largeVersions.contains(version)
                    ? requireNonNull(rowsWithKey).get(version)
                    : smallCommits.get(version);
            Change change = paired == null ? null : find(paired, state, step > 0);
            if (change == null) {
                continue;
            }
            if (++found > RowHistory.MAX_EVENTS) {
                return true;
            }
            events.add(new RowHistory.Event(timeline.at(version), change));
            ChangeRow next = step > 0 ? change.after() : change.before();
            if (next == null && key.isEmpty()) {
                return false;
            }
            if (next != null && !matches(next::get, next.schema(), state, identity(state))) {
                rowsWithKey = null;
            }
            state = next == null ? state : next;
        }
        return false;
    }

    /** Finds the commit's change to the row. One with identical values is preferred to one with only the same key. */
    private @Nullable Change find(PairedCommit paired, ChangeRow state, boolean forwards) {
        StoredChangeReader changes = new StoredChangeReader(store, ViewKind.PAIRED);
        StoredChange sameSide = null;
        StoredChange otherSide = null;
        for (RowRef ref : paired.entries()) {
            cancellation.check();
            StoredChange change = changes.read(ref);
            StoredRow image = forwards ? change.before() : change.after();
            StoredRow row = image == null ? change.latest() : image;
            if (!matches(row::get, row.schema(), state, identity(state))) {
                continue;
            }
            if (image == null) {
                otherSide = key.isEmpty() ? null : change;
            } else if (sameSide == null
                    || matches(row::get, row.schema(), state, state.schema().fields())) {
                sameSide = change;
            }
        }
        if (sameSide != null && otherSide != null && (sameSide.before() == null || sameSide.after() == null)) {
            // An overwrite, or images that were not paired. They have the same key, so they are one row.
            StoredRow before = (forwards ? sameSide : otherSide).latest();
            StoredRow after = (forwards ? otherSide : sameSide).latest();
            return (Change) StoredChange.ofPair(ViewKind.PAIRED, paired.version(), before, after)
                    .decode();
        }
        StoredChange chosen = sameSide == null ? otherSide : sameSide;
        return chosen == null ? null : (Change) chosen.decode();
    }

    private List<Field> identity(ChangeRow state) {
        return key.isEmpty() ? state.schema().fields() : key;
    }

    private static boolean matches(
            Function<Field, @Nullable Object> row, Schema schema, ChangeRow state, List<Field> columns) {
        boolean compared = false;
        for (Field column : columns) {
            Field one = schema.withId(column.id()).orElse(null);
            Field other = state.schema().withId(column.id()).orElse(null);
            if (one != null && other != null) {
                compared = true;
                // Reshaping to the other version and back leaves only the nested fields that both versions have.
                Object shared = one.reshape(other.reshape(state.get(column), one), other);
                if (!RowComparison.valuesEqual(one.reshape(row.apply(column), other), shared)) {
                    return false;
                }
            }
        }
        return compared;
    }

    /** A column that a version lacks, or has with another type, says nothing about that version's rows. */
    private ScanFilter withKeyOf(ChangeRow state) {
        return table -> new KeyFilter(identity(state).stream()
                        .flatMap(column -> state.schema().withId(column.id()).stream())
                        .filter(column -> table.schema().indexOf(column) >= 0
                                && KeyFilter.isComparable(List.of(column), List.of(table)))
                        .toList())
                .add(state::get)
                .bindTo(table);
    }

    /** The gaps that could hide a change to the row, which excludes those before its first insert. */
    private List<Gap> gapsDuring(List<RowHistory.Event> events) {
        RowHistory.Event oldest = events.isEmpty() ? null : events.get(events.size() - 1);
        long from = oldest != null && oldest.change().operation() == ChangeOperation.INSERT
                ? oldest.commit().version()
                : 0;
        return timeline.gaps(new VersionRange(from, timeline.latest().version()), selection.reconstruct());
    }
}
