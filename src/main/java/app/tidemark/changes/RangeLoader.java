package app.tidemark.changes;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.CommonValues;
import app.tidemark.changes.view.SqlCondition;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.text.Quantities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;

/**
 * Loads a range of versions as a {@link ChangeList}, for the window and the command line. Read versions are kept on
 * disk, so moving the range, filtering and sorting read nothing twice. Its lists can be read until it is closed.
 */
public final class RangeLoader implements AutoCloseable {
    /** The limit on the size of one range's Parquet files. Their rows take several times that on disk. */
    public static final long MAX_RANGE_BYTES = 20L << 30;

    private static final int FEW_COMMITS = 40;

    private final SparkEngine engine;
    private final RowStore store;

    private final VersionCache cache;
    private final NavigableMap<Long, Long> bytesByVersion = new TreeMap<>();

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

        public List<Gap> gaps() {
            return timeline.gaps(range, reconstruct);
        }
    }

    /** Receives what is known while a load is running. It is called on the loading thread. */
    public interface Listener {
        Listener NONE = fraction -> {};

        /** @param fraction how much of the read is done, from 0 to 1 */
        void onProgress(double fraction);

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

    RangeLoader(SparkEngine engine, RowStore store) {
        this.engine = engine;
        this.store = store;
        this.cache = new VersionCache(store);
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
        if (!query.filter().where().isBlank()) {
            // Rejects an invalid condition before a long read, rather than after it.
            Schema columns = selection.timeline().columns(selection.range());
            SqlCondition.compile(engine.session(cancellation), query.filter().where(), columns);
        }
        boolean listsEarly = listener.wantsPartialLists()
                && query.view() != ViewKind.NET
                && query.sort().isEmpty();
        read(new Selection(selection.timeline(), part, selection.reconstruct()), cancellation, fraction -> {
            listener.onProgress(fraction);
            if (listsEarly && fraction < 1) {
                ChangeList soFar = list(selection, query, cancellation);
                if (soFar.rows() > firstPage.map(ChangeList::rows).orElse(0L)) {
                    listener.onPartialList(soFar, false);
                }
            }
        });
        return list(selection, query, cancellation);
    }

    /** Reads the versions that are still missing, newest first, and reports its progress after each split. */
    private synchronized void read(Selection selection, Cancellation cancellation, DoubleConsumer progress) {
        Timeline timeline = selection.timeline();
        List<ReadSplit> splits = new ArrayList<>(ReadSplit.plan(
                timeline, selection.range(), commit -> selection.wants(commit) && !cache.isRead(commit.version())));
        long total = splits.stream().mapToLong(ReadSplit::bytes).sum();
        if (total > MAX_RANGE_BYTES) {
            String limit = Quantities.formatBytes(MAX_RANGE_BYTES);
            throw ErrorCode.RANGE_TOO_LARGE.exception(
                    selection.range().inWords(), Quantities.formatBytes(total), limit);
        }
        Collections.reverse(splits);
        VersionReader reader = new VersionReader(engine, timeline, store, cancellation);
        long bytes = 0;
        for (ReadSplit split : splits) {
            long before = store.bytes();
            cache.add(split.versions(), reader.read(split));
            bytesByVersion.put(split.versions().to(), store.bytes() - before);

            bytes += split.bytes();
            progress.accept((double) bytes / Math.max(1, total));
        }
    }

    /** Lists what has been read of the selection. */
    private synchronized ChangeList list(Selection selection, ChangeQuery query, Cancellation cancellation) {
        return new ChangeListBuilder(cache, engine, selection, query, cancellation).build();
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
    public Optional<CommitSummary> summary(Commit commit, List<Field> key, Cancellation cancellation) {
        Optional<PairedCommit> paired;
        synchronized (this) {
            paired = cache.at(commit.version()).map(raw -> cache.paired(commit, raw, key, cancellation));
        }
        return paired.map(found ->
                new CommitSummary(found.counts(), found.digest(), CommonValues.of(store, found, cancellation)));
    }

    /** The likely key of the table, judging by what has been read; none if no column behaves as one. */
    public synchronized List<Field> guessKey(Selection selection, Cancellation cancellation) {
        return KeyGuesser.guess(
                selection.timeline(), selection.lastSchema(), store, cache.in(selection.range()), cancellation);
    }

    /** The disk space used by everything except the rows of a range: other versions, and earlier lists. */
    public synchronized long spareBytes(VersionRange range) {
        Map<Long, Long> inRange = bytesByVersion.subMap(range.from(), true, range.to(), true);
        return store.bytes()
                - inRange.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void close() {
        store.close();
    }
}
