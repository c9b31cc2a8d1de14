package app.tidemark.ui.live;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.Line;
import app.tidemark.model.PagedLines;
import app.tidemark.model.Schema;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.BatchChangeReader;
import app.tidemark.stream.batch.ChangeMatcher;
import app.tidemark.tail.BatchHeading;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.ui.live.BoundedLineQueue.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a tail's newest rows for display in bounded memory, and counts the older ones that were evicted. While a filter
 * is set, it also keeps the newest matching rows, however many others follow them.
 */
public final class LiveRowBuffer {
    public static final int MAX_LINES = BoundedLineQueue.MAX_LINES;
    private static final int MAX_PREVIEW_LINES = 1_000;

    private final BoundedLineQueue newest = new BoundedLineQueue();
    private final NavigableMap<Long, List<Item>> previews = new TreeMap<>();
    private long deliveredThrough = -1;
    private Schema columns = Schema.EMPTY;
    private boolean isDeltaTable = true;
    private Selection selection = new Selection(ViewKind.PAIRED, ChangeFilter.NONE);
    private @Nullable BoundedLineQueue matching;
    private ChangeCounts hiddenMatches = ChangeCounts.NONE;
    // A compiled condition is not thread-safe, so the tail and the screen each have their own.
    private final ChangeMatcher tailMatcher;
    private final ChangeMatcher screenMatcher;

    private record Selection(ViewKind view, ChangeFilter filter) {}

    /**
     * What the grid shows at one moment.
     *
     * @param counts of the lines that match the filter, including those of hidden change types
     */
    public record VisibleLines(Schema columns, List<Item> items, ChangeCounts counts) implements PagedLines {

        /** The index of a batch's heading, unless it was evicted. */
        public OptionalInt indexOfBatch(long batch) {
            return IntStream.range(0, items.size())
                    .filter(i -> items.get(i).line() instanceof BatchHeading heading
                            && heading.batch().id() == batch)
                    .findFirst();
        }

        @Override
        public long size() {
            return items.size();
        }

        @Override
        public List<Line> slice(long from, int count) {
            return items.stream().skip(from).limit(count).map(Item::decode).toList();
        }
    }

    public LiveRowBuffer(SparkEngine engine) {
        tailMatcher = new ChangeMatcher(engine);
        screenMatcher = new ChangeMatcher(engine);
    }

    public void add(Batch batch, BatchSummary summary) {
        BatchChangeReader reader = new BatchChangeReader(batch);
        synchronized (this) {
            columns = Schema.union(List.of(columns, batch.columns()));
            deliveredThrough = summary.to() instanceof DeltaOffset end ? end.lastVersionRead() : -1;
            isDeltaTable = summary.to() instanceof DeltaOffset;
            previews.headMap(deliveredThrough, true).clear();
            Optional.ofNullable(matching).ifPresent(BoundedLineQueue::dropEmptyHeading);
            add(new BatchHeading(summary));
            Consumer<StoredChange> match = matching == null ? null : matcher(matching);
            // Only the end of a large batch fits, so the rest is counted without being read.
            newest.countAsEvicted(reader.readLast(MAX_LINES, summary.subBatches(), newest::add, newest::add, match));
        }
    }

    /** An invalid condition must not stop the tail. The rows are kept, and {@link #visibleLines} reports the error. */
    private Consumer<StoredChange> matcher(BoundedLineQueue kept) {
        Function<StoredChange, List<StoredChange>> matches;
        try {
            matches = tailMatcher.compile(selection.view(), selection.filter(), columns);
        } catch (TidemarkException invalid) {
            return kept::add;
        }
        return change -> {
            try {
                List<StoredChange> found = matches.apply(change);
                if (found.stream().allMatch(line -> selection.filter().hidden().contains(line.effect()))) {
                    found.forEach(line -> hiddenMatches = hiddenMatches.plus(line.counts()));
                } else {
                    kept.add(change);
                }
            } catch (TidemarkException invalid) {
                kept.add(change);
            }
        };
    }

    /** Copies the previous tail's filter, so that it applies from the first batch. */
    public void copyFilterFrom(LiveRowBuffer earlier) {
        Selection last;
        synchronized (earlier) {
            last = earlier.selection;
        }
        filterBy(last);
    }

    private synchronized void filterBy(Selection now) {
        // A change of view affects the matches only if the filter hides some change types.
        if (!now.filter().equals(selection.filter())
                || (now.view() != selection.view() && !now.filter().hidden().isEmpty())) {
            matching = now.filter().equals(ChangeFilter.NONE) ? null : newest.copy();
            hiddenMatches = ChangeCounts.NONE;
        }
        selection = now;
    }

    /** Shows previewed commits below the other rows, until their batch replaces them. */
    public void addPreview(Batch rows) {
        new BatchChangeReader(rows).forEachSmallCommit(MAX_PREVIEW_LINES, (version, changes) -> {
            Line heading = new Line.Note(
                    Text.of("live.commitPreview", VersionRange.of(version).brief()));
            List<Item> lines = new ArrayList<>(List.of(Item.of(heading)));
            changes.forEach(change -> lines.add(Item.of(change)));
            synchronized (this) {
                if (version > deliveredThrough) {
                    previews.put(version, lines);
                }
            }
        });
    }

    /** Removes the previewed commits when the tail stops running. Returns whether there were any. */
    public synchronized boolean clearPreviews() {
        boolean any = !previews.isEmpty();
        previews.clear();
        return any;
    }

    public synchronized void add(Line line) {
        newest.add(line);
        if (matching != null) {
            matching.add(line);
        }
    }

    /** For one thread at a time. A stream has no net view, so that is shown as paired. */
    public VisibleLines visibleLines(ViewKind view, ChangeFilter filter, Schema defaultSchema) {
        List<Item> shown = new ArrayList<>();
        List<Item> all;
        Schema schema;
        ChangeCounts counts;
        synchronized (this) {
            filterBy(new Selection(view, filter));
            BoundedLineQueue lines = matching == null ? newest : matching;
            all = new ArrayList<>(lines.items());
            previews.values().forEach(all::addAll);
            schema = columns.size() == 0 ? defaultSchema : columns;
            counts = hiddenMatches;
            if (lines.evictedRows() > 0) {
                shown.add(Item.of(new Line.Note(Text.of(
                        isDeltaTable ? "live.evicted.table" : "live.evicted.source", lines.evictedRows(), MAX_LINES))));
            }
        }
        Function<StoredChange, List<StoredChange>> matches = screenMatcher.compile(view, filter, schema);
        for (Item item : all) {
            if (item.change() == null) {
                shown.add(item);
                continue;
            }
            for (StoredChange change : matches.apply(item.change())) {
                counts = counts.plus(change.counts());
                if (!filter.hidden().contains(change.effect())) {
                    shown.add(Item.of(change));
                }
            }
        }
        return new VisibleLines(schema, shown, counts);
    }
}
