package app.tidemark.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.RowComparison;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.scan.ScanFilter;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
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
import app.tidemark.model.Value;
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
 * Follows one row backwards and forwards through a table's whole feed. Small commits are read whole and paired as in
 * the grid, so the trail survives a change of key. Of large ones only the rows with the row's key are read.
 */
final class RowHistoryReader {
    static final long WHOLE_BYTES = 16L << 20;

    private final RowStore store;
    private final Timeline timeline;
    private final List<Field> key;
    private final boolean reconstruct;
    private final Cancellation cancellation;
    private final VersionReader reader;
    private final Map<Long, PairedCommit> whole = new HashMap<>();
    private final Set<Long> large = new HashSet<>();

    RowHistoryReader(
            SparkEngine engine,
            RowStore store,
            Timeline timeline,
            List<Field> key,
            boolean reconstruct,
            Cancellation cancellation) {
        this.store = store;
        this.timeline = timeline;
        this.key = key;
        this.reconstruct = reconstruct;
        this.cancellation = cancellation;
        this.reader = new VersionReader(engine, timeline, store, cancellation);
    }

    RowHistory trace(ChangeRow picked) {
        readSmallCommits();
        List<RowHistory.Event> events = new ArrayList<>();
        // An after-image is the state once its commit is done, and a before-image the state ahead of it.
        long lastEarlier = picked.kind().isAfter() ? picked.version() : picked.version() - 1;
        boolean cut = walk(picked, lastEarlier + 1, 1, events);
        Collections.reverse(events);
        cut |= walk(picked, lastEarlier, -1, events);
        return new RowHistory(events, key, gapsDuring(events), cut);
    }

    private void readSmallCommits() {
        long bytes = 0;
        for (Commit commit : timeline.commits().stream()
                .filter(this::isWanted)
                .sorted(Comparator.comparingLong(c -> c.fileSummary().bytes()))
                .toList()) {
            bytes += commit.fileSummary().bytes();
            if (bytes > WHOLE_BYTES) {
                large.add(commit.version());
            }
        }
        whole.putAll(
                read(timeline.versions(), commit -> !large.contains(commit.version()), ScanFilter.NONE, List.of()));
    }

    private boolean isWanted(Commit commit) {
        return commit.isReadable(reconstruct);
    }

    private Map<Long, PairedCommit> read(
            VersionRange range, Predicate<Commit> which, ScanFilter filter, List<Field> pairBy) {
        Map<Long, PairedCommit> blocks = new HashMap<>();
        for (ReadSplit span : ReadSplit.plan(timeline, range, which.and(this::isWanted))) {
            for (CommitRows block : reader.read(span, FileFilter.ALL, filter)) {
                blocks.put(
                        block.version(),
                        new UpdatePairer(store, cancellation).pair(timeline.at(block.version()), block, pairBy));
            }
        }
        return blocks;
    }

    /** Adds the row's events in one direction, and says whether it stopped at the limit. */
    private boolean walk(ChangeRow start, long from, int step, List<RowHistory.Event> events) {
        ChangeRow state = start;
        Map<Long, PairedCommit> narrowed = null;
        int found = 0;
        for (long version = from; timeline.versions().contains(version); version += step) {
            if (large.contains(version) && narrowed == null) {
                VersionRange rest = VersionRange.of(version)
                        .including(
                                step > 0
                                        ? timeline.latest().version()
                                        : timeline.first().version());
                narrowed = read(rest, commit -> large.contains(commit.version()), withKeyOf(state), key);
            }
            PairedCommit block =
                    large.contains(version) ? requireNonNull(narrowed).get(version) : whole.get(version);
            Change change = block == null ? null : find(block, state, step > 0);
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
                narrowed = null;
            }
            state = next == null ? state : next;
        }
        return false;
    }

    /** The line of a commit that continues the row: best the very same values, else the same key. */
    private @Nullable Change find(PairedCommit block, ChangeRow state, boolean forwards) {
        StoredChangeReader entries = new StoredChangeReader(store, ViewKind.PAIRED);
        StoredChange near = null;
        StoredChange far = null;
        for (RowRef entry : block.entries()) {
            cancellation.check();
            StoredChange change = entries.read(entry);
            StoredRow facing = forwards ? change.before() : change.after();
            StoredRow row = facing == null ? change.latest() : facing;
            if (!matches(row::get, row.schema(), state, identity(state))) {
                continue;
            }
            if (facing == null) {
                far = key.isEmpty() ? null : change;
            } else if (near == null
                    || matches(row::get, row.schema(), state, state.schema().fields())) {
                near = change;
            }
        }
        if (near != null && far != null && (near.before() == null || near.after() == null)) {
            // An overwrite, or images that pairing left apart: under one key they are still one row.
            StoredRow before = (forwards ? near : far).latest();
            StoredRow after = (forwards ? far : near).latest();
            List<Field> changed = RowComparison.changedColumns(before, after);
            return new Change(
                    changed.isEmpty() ? ChangeOperation.UNCHANGED : ChangeOperation.UPDATE,
                    block.version(),
                    before.decode(),
                    after.decode(),
                    changed);
        }
        StoredChange chosen = near == null ? far : near;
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
                // There and back again leaves only the nested fields that both versions have.
                Object shared = one.reshape(other.reshape(state.get(column), one), other);
                if (!RowComparison.valuesEqual(one.reshape(row.apply(column), other), shared)) {
                    return false;
                }
            }
        }
        return compared;
    }

    private ScanFilter withKeyOf(ChangeRow state) {
        return new ScanFilter(identity(state).stream()
                .filter(column -> state.has(column)
                        && !(state.get(column) instanceof Value)
                        && !(state.get(column) instanceof List))
                .map(column -> new ScanFilter.Equality(column, state.get(column)))
                .toList());
    }

    /** Gaps from before the row's first insert can't concern it. */
    private List<Gap> gapsDuring(List<RowHistory.Event> events) {
        RowHistory.Event oldest = events.isEmpty() ? null : events.get(events.size() - 1);
        long from = oldest != null && oldest.change().operation() == ChangeOperation.INSERT
                ? oldest.commit().version()
                : 0;
        return timeline.gaps(new VersionRange(from, timeline.latest().version()), reconstruct);
    }
}
