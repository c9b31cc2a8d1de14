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
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/**
 * The versions of one table that have been read so far, on disk. A version is read once and paired once, so moving a
 * range, filtering and sorting need no Spark job. Lists from it can be read until it is closed.
 */
public final class RangeLoader implements AutoCloseable {
    /** The Parquet files of one range. Their rows take several times that on disk. */
    public static final long MAX_RANGE_BYTES = 20L << 30;

    private final SparkEngine engine;
    private final RowStore store;

    private final VersionCache read;
    private final NavigableMap<Long, Long> bytesByVersion = new TreeMap<>();

    /** Versions of a table, and whether to work out the changes of those where the feed was off. */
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

    RangeLoader(SparkEngine engine, RowStore store) {
        this.engine = engine;
        this.store = store;
        this.read = new VersionCache(store);
    }

    /** Reads the versions that are still missing, newest first, and after each span reports the share that is done. */
    public synchronized void read(Selection selection, Cancellation cancellation, DoubleConsumer progress) {
        Timeline timeline = selection.timeline();
        List<ReadSplit> spans = new ArrayList<>(ReadSplit.plan(
                timeline, selection.range(), commit -> selection.wants(commit) && !read.isRead(commit.version())));
        long total = spans.stream().mapToLong(ReadSplit::bytes).sum();
        if (total > MAX_RANGE_BYTES) {
            throw ErrorCode.RANGE_TOO_LARGE.exception(
                    selection.range().inWords(),
                    Quantities.formatBytes(total),
                    Quantities.formatBytes(MAX_RANGE_BYTES));
        }
        Collections.reverse(spans);
        VersionReader reader = new VersionReader(engine, timeline, store, cancellation);
        long bytes = 0;
        for (ReadSplit span : spans) {
            long before = store.bytes();
            read.add(span.versions(), reader.read(span));
            bytesByVersion.put(span.versions().to(), store.bytes() - before);

            bytes += span.bytes();
            progress.accept((double) bytes / Math.max(1, total));
        }
    }

    /** Refuses a faulty condition before a long read, rather than after it. */
    public void check(Selection selection, ChangeQuery query, Cancellation cancellation) {
        if (!query.filter().where().isBlank()) {
            SqlCondition.compile(
                    engine.session(cancellation),
                    query.filter().where(),
                    selection.timeline().columns(selection.range()));
        }
    }

    /** Lists what has been read of the selection. */
    public synchronized ChangeList list(Selection selection, ChangeQuery query, Cancellation cancellation) {
        return new ChangeListBuilder(read, engine, selection, query, cancellation).build();
    }

    /**
     * The first page of what {@link #list} will give once all is read, newest first, if that comes much sooner than the whole.
     * Its counts are not complete.
     */
    public synchronized Optional<ChangeList> preview(
            Selection selection, ChangeQuery query, Cancellation cancellation) {
        List<Commit> commits = new ArrayList<>(selection.timeline().commits(selection.range()));
        commits.removeIf(
                commit -> !selection.wants(commit) || commit.fileSummary().files() == 0);
        Collections.reverse(commits);
        boolean unread = commits.stream().anyMatch(commit -> !read.isRead(commit.version()));
        boolean little = commits.size() <= FirstPagePreview.FEW_COMMITS
                && commits.stream()
                                .mapToLong(commit -> commit.fileSummary().bytes())
                                .sum()
                        <= FirstPagePreview.SMALL_BYTES;
        boolean plain = query.filter().equals(ChangeFilter.NONE) && query.sort().isEmpty();
        if (little || query.view() == ViewKind.NET || (unread && !plain)) {
            return Optional.empty();
        }
        return Optional.of(new ChangeListBuilder(read, engine, selection, query, cancellation).firstPage(commits))
                .filter(list -> list.rows() > 0);
    }

    /** What one commit that was read did to its columns; empty if it has no rows. */
    public Optional<CommitSummary> summary(Commit commit, List<Field> key, Cancellation cancellation) {
        Optional<PairedCommit> paired;
        synchronized (this) {
            paired = read.at(commit.version()).map(raw -> read.paired(commit, raw, key, cancellation));
        }
        return paired.map(block ->
                new CommitSummary(block.counts(), block.digest(), CommonValues.of(store, block, cancellation)));
    }

    /** The likely key of the table, judging by what has been read; none if no column behaves as one. */
    public synchronized List<Field> guessKey(Selection selection, Cancellation cancellation) {
        return KeyGuesser.guess(
                selection.timeline(), selection.lastSchema(), store, read.in(selection.range()), cancellation);
    }

    /** The disk space that goes on anything but the rows of a range: other versions, and earlier lists. */
    public synchronized long spareBytes(VersionRange range) {
        return store.bytes()
                - bytesByVersion.subMap(range.from(), true, range.to(), true).values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
    }

    @Override
    public void close() {
        store.close();
    }
}
