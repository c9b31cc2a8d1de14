package app.tidemark.changes;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.prune.MatchedRows;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ColumnProfiler;
import app.tidemark.changes.view.WherePredicate;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.WhereClause;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a range of versions as a {@link ChangeList}, for the window and the command line. Read versions are kept on
 * disk, so moving the range, filtering and sorting read nothing twice. Its lists can be read until it is closed.
 */
public final class RangeLoader implements AutoCloseable {

    private static final int FEW_COMMITS = 40;

    private final SparkEngine engine;
    private final RowStore store;

    private final VersionCache cache;
    private final ClusterLists cluster;
    private final long wholeRangeBytes;
    private final NavigableMap<Long, Long> bytesByVersion = new TreeMap<>();
    private @Nullable PrunedVersions pruned;

    /** Versions of a table, and whether to reconstruct the changes of those where the feed was off. */
    public record Selection(Timeline timeline, VersionRange range, boolean reconstruct) {
        boolean wants(Commit commit) {
            return commit.isReadable(reconstruct);
        }

        Schema lastSchema() {
            return timeline.commits(range).stream()
                    .filter(commit -> commit.definition() != null)
                    .reduce((earlier, later) -> later)
                    .orElse(timeline.lastDefined())
                    .table()
                    .schema();
        }

        /** The splits of those of its commits in a range that pass a test, oldest first. */
        List<ReadSplit> splits(VersionRange part, Predicate<Commit> test) {
            return ReadSplit.plan(timeline, part, test.and(this::wants));
        }

        Optional<WhereClause> whereOf(ChangeQuery query, SparkEngine engine) {
            return engine.whereClause(query.filter(), columns());
        }

        /** Reads just enough of its first rows to guess the table's key. */
        List<Field> guessKey(SparkEngine engine, RowStore store, Cancellation cancellation) {
            Set<String> tested = KeyGuesser.candidates(timeline.commits(), lastSchema()).stream()
                    .flatMap(key -> key.stream().map(Field::id))
                    .collect(Collectors.toSet());
            List<CommitRows> sample = new VersionReader(engine, timeline, store, cancellation)
                    .readFirst(
                            splits(range, commit -> true),
                            KeyGuesser.SAMPLE_ROWS,
                            column -> tested.contains(column.id()));
            return KeyGuesser.guess(timeline, lastSchema(), store, sample, cancellation);
        }

        NetOptions netOptions(ChangeQuery query, List<Field> key) {
            return new NetOptions(lastSchema(), key, query.filter().ignored(), false);
        }

        /** Every column that its rows can have. */
        public Schema columns() {
            return timeline.columns(range);
        }

        public List<Gap> gaps() {
            return timeline.gaps(range, reconstruct);
        }
    }

    /** Receives what is known while a load is running. It is called on the loading thread. */
    public interface Listener {
        Listener NONE = fraction -> {};

        /** @param fraction how much of the read is done, from 0 to 1 */
        void onProgress(double fraction);

        /** Called before a read that will take long, with the size of its files after pruning. */
        default void onLongRead(long bytes) {}

        /** Whether to call {@link #onPartialList} at all. */
        default boolean wantsPartialLists() {
            return false;
        }

        /**
         * The start of a list that is newest first. Its counts are not complete.
         *
         * @param firstPage whether it is the preview, which comes before the read starts
         */
        default void onPartialList(ChangeList list, boolean firstPage) {}
    }

    /** @param wholeRangeBytes up to this size a range is read whole despite a condition, so that the next one needs no read */
    RangeLoader(SparkEngine engine, RowStore store, long wholeRangeBytes) {
        this.engine = engine;
        this.store = store;
        this.cache = new VersionCache(store, false);
        this.cluster = new ClusterLists(engine, store);
        this.wholeRangeBytes = wholeRangeBytes;
    }

    /** Whether a partial timeline will not do. A net view guesses a key from the MERGE conditions of the whole log. */
    public static boolean needsWholeLog(ViewKind view, boolean hasKey) {
        return view == ViewKind.NET && !hasKey;
    }

    public ChangeList load(Selection selection, ChangeQuery query, Cancellation cancellation, Listener listener) {
        return load(selection, selection.range(), query, cancellation, listener);
    }

    /** Lists the rows of only a part of the selection, under the columns and with the gaps of the whole. */
    ChangeList load(
            Selection selection, VersionRange part, ChangeQuery query, Cancellation cancellation, Listener listener) {
        Optional<ChangeList> firstPage =
                listener.wantsPartialLists() ? preview(selection, query, cancellation) : Optional.empty();
        firstPage.ifPresent(list -> listener.onPartialList(list, true));
        Optional<WhereClause> where = selection.whereOf(query, engine);
        // Rejects an invalid condition before a long read, rather than after it.
        where.ifPresent(clause -> WherePredicate.of(clause, engine, cancellation));
        boolean listsEarly = listener.wantsPartialLists()
                && query.view() != ViewKind.NET
                && query.sort().isEmpty();
        Consumer<Supplier<ChangeList>> showEarly = list -> Optional.of(list)
                .filter(wanted -> listsEarly)
                .map(Supplier::get)
                .filter(soFar -> soFar.rows() > firstPage.map(ChangeList::rows).orElse(0L))
                .ifPresent(soFar -> listener.onPartialList(soFar, false));
        SplitRunner runner =
                new SplitRunner(new VersionReader(engine, selection.timeline(), store, cancellation), part, listener);
        synchronized (this) {
            List<ReadSplit> unread = selection.splits(part, commit -> !cache.isRead(commit.version()));
            if (part.equals(selection.range())
                    && ReadSplit.bytesOf(unread) > engine.settings().maxFetchBytes()) {
                Optional<ChangeList> onCluster = cluster.load(selection, query, runner, cancellation);
                if (onCluster.isPresent()) {
                    return onCluster.get();
                }
            }
            if (where.isPresent() && ReadSplit.bytesOf(unread) > wholeRangeBytes) {
                if (pruned == null || !pruned.serves(selection, query)) {
                    pruned = new PrunedVersions(engine, cache, selection, query);
                }
                return pruned.load(selection, query, runner, cancellation, showEarly);
            }
            Supplier<ChangeList> list = () -> new ChangeListBuilder(cache, engine, selection, query, cancellation)
                    .build(() -> guessKey(selection, cancellation));
            runner.requireWithinLimit(unread, ScanFilter.NONE);
            runner.run(unread, split -> readWhole(runner.reader(), split), () -> showEarly.accept(list));
            return list.get();
        }
    }

    private void readWhole(VersionReader reader, ReadSplit split) {
        long before = store.bytes();
        cache.add(
                split.versions(),
                reader.read(split).stream().map(MatchedRows::whole).toList());
        bytesByVersion.put(split.versions().to(), store.bytes() - before);
    }

    /**
     * The first page of the full list, newest first and with incomplete counts. Empty unless it can be built much
     * sooner than the full list.
     */
    private synchronized Optional<ChangeList> preview(
            Selection selection, ChangeQuery query, Cancellation cancellation) {
        List<Commit> commits = new ArrayList<>(selection.timeline().commits(selection.range()));
        commits.removeIf(
                commit -> !selection.wants(commit) || commit.fileSummary().files() == 0);
        Collections.reverse(commits);
        boolean unread = commits.stream().anyMatch(commit -> !cache.isRead(commit.version()));
        LongStream sizes =
                commits.stream().mapToLong(commit -> commit.fileSummary().bytes());
        boolean small = commits.size() <= FEW_COMMITS && sizes.sum() <= ChangeListBuilder.SMALL_BYTES;
        boolean plain = query.filter().equals(ChangeFilter.NONE) && query.sort().isEmpty();
        if (small || query.view() == ViewKind.NET || (unread && !plain)) {
            return Optional.empty();
        }
        return Optional.of(new ChangeListBuilder(cache, engine, selection, query, cancellation).firstPage(commits))
                .filter(list -> list.rows() > 0);
    }

    /** Summarizes a commit that has been read. Empty if it has no rows. */
    public Optional<CommitSummary> summary(Commit commit, PairingOptions options, Cancellation cancellation) {
        Optional<PairedCommit> paired;
        synchronized (this) {
            paired = cache.at(commit.version()).map(raw -> cache.paired(commit, raw, options, cancellation));
        }
        return paired.map(found -> new CommitSummary(
                        found.counts(),
                        found.digest().pairing(),
                        ColumnProfiler.of(store, found, options.ignored(), cancellation)))
                .or(() -> cluster.pairedOf(commit.version())
                        .map(found -> new CommitSummary(
                                found.counts(),
                                found.updates().pairing(),
                                found.updates().columns().stream()
                                        .map(ColumnProfile::of)
                                        .toList())));
    }

    /** The likely key of the table, judging by the first rows of a selection; none if no column behaves as one. */
    public synchronized List<Field> guessKey(Selection selection, Cancellation cancellation) {
        if (!selection
                .splits(selection.range(), commit -> !cache.isRead(commit.version()))
                .isEmpty()) {
            return selection.guessKey(engine, store, cancellation);
        }
        List<CommitRows> rows = cache.in(selection.range()).stream()
                .filter(read -> selection.wants(selection.timeline().at(read.version())))
                .toList();
        return KeyGuesser.guess(selection.timeline(), selection.lastSchema(), store, rows, cancellation);
    }

    /** The disk space used by everything except the rows of a range: other versions, and earlier lists. */
    public synchronized long spareBytes(VersionRange range) {
        Map<Long, Long> inRange = bytesByVersion.subMap(range.from(), true, range.to(), true);
        return store.bytes()
                - inRange.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void close() {
        cluster.close();
        store.close();
    }
}
