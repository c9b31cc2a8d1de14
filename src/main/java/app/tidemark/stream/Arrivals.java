package app.tidemark.stream;

import app.tidemark.changes.pair.EntryReader;
import app.tidemark.changes.pair.PairedBlock;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.view.LineFilter;
import app.tidemark.engine.Engine;
import app.tidemark.model.BatchSummary;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Effect;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Filter;
import app.tidemark.model.Line;
import app.tidemark.model.Lines;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.TailSettings;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.LineBuffer.Item;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The newest rows of a tail, in bounded memory, for the screen. It says how many older ones have left. While a filter is set, it also
 * keeps the newest rows that match, however many others come after them.
 */
public final class Arrivals {
    public static final int MAX_LINES = LineBuffer.MAX_LINES;
    private static final int MAX_EARLY_LINES = 1_000;

    private final Engine engine;
    private final LineBuffer newest = new LineBuffer();
    private final NavigableMap<Long, List<Item>> early = new TreeMap<>();
    private long deliveredThrough = -1;
    private Schema columns = Schema.EMPTY;
    private boolean ofTable = true;
    private Wanted wanted = new Wanted(ViewKind.PAIRED, Filter.NONE);
    private @Nullable LineBuffer matching;
    private ChangeCounts hiddenMatches = ChangeCounts.NONE;
    private final CompiledFilter onArrival = new CompiledFilter();
    private final CompiledFilter onScreen = new CompiledFilter();

    private record Wanted(ViewKind view, Filter filter) {}

    /** A compiled condition serves one thread, so the tail and the screen each have their own. */
    private final class CompiledFilter {
        private List<Object> compiledFor = List.of();
        private Predicate<StoredChange> compiled = change -> true;

        Predicate<StoredChange> of(Filter filter, Schema schema) {
            if (!compiledFor.equals(List.of(filter, schema, engine.settings()))) {
                compiled = new LineFilter(filter, schema, engine, new Cancellation());
                compiledFor = List.of(filter, schema, engine.settings());
            }
            return compiled;
        }
    }

    /** What the grid shows at one moment. */
    public static final class Screen implements Lines {
        private final Schema columns;
        private final List<Item> items;
        private final ChangeCounts counts;

        private Screen(Schema columns, List<Item> items, ChangeCounts counts) {
            this.columns = columns;
            this.items = items;
            this.counts = counts;
        }

        /** The lines that match the filter, those of hidden kinds included. */
        public ChangeCounts counts() {
            return counts;
        }

        /** The place of a batch's heading, if it is still there. */
        public OptionalInt placeOf(long batch) {
            return IntStream.range(0, items.size())
                    .filter(i -> items.get(i).line() instanceof Line.BatchHeading heading
                            && heading.batch().id() == batch)
                    .findFirst();
        }

        @Override
        public Schema columns() {
            return columns;
        }

        @Override
        public long size() {
            return items.size();
        }

        @Override
        public List<Line> slice(long from, int count) {
            return items
                    .subList((int) Math.min(from, items.size()), (int) Math.min(from + count, items.size()))
                    .stream()
                    .map(Item::decode)
                    .toList();
        }
    }

    Arrivals(Engine engine) {
        this.engine = engine;
    }

    public void add(Batch batch, BatchSummary summary) {
        List<PairedBlock> paired = batch.paired();
        int limit = summary.subBatches().limit();
        // Only the end of a large batch can stay, so the rest is counted and never fetched.
        long[] skip = {
            Math.max(
                    0,
                    paired.stream().mapToLong(block -> block.entries().size()).sum() - MAX_LINES)
        };
        synchronized (this) {
            columns = Schema.union(List.of(columns, batch.columns()));
            deliveredThrough = summary.to() instanceof FeedOffset end ? end.lastTouched() : -1;
            ofTable = summary.to() instanceof FeedOffset;
            early.headMap(deliveredThrough, true).clear();
            Optional.ofNullable(matching).ifPresent(LineBuffer::dropEmptyHeading);
            add(new Line.BatchHeading(summary));
            Consumer<StoredChange> match = matcher();
            EntryReader reader = new EntryReader(batch.store(), ViewKind.PAIRED);
            Consumer<SubBatch> take = part -> {
                if (summary.subBatches().count() > 1
                        && skip[0]
                                < part.entries().stream()
                                        .mapToLong(Entries::size)
                                        .sum()) {
                    newest.add(new Line.Note(Text.of(
                            "subBatch.heading",
                            part.index() + 1,
                            summary.subBatches().count(),
                            part.rows())));
                }
                part.entries()
                        .forEach(entries -> entries.forEach(entry -> {
                            if (skip[0]-- > 0) {
                                newest.countAsLeft(entry.isPair() ? 2 : 1);
                            } else {
                                newest.add(reader.read(entry));
                            }
                            if (matching != null) {
                                match.accept(reader.read(entry));
                            }
                        }));
            };
            if (limit == TailSettings.WHOLE) {
                take.accept(new SubBatch(
                        0,
                        true,
                        summary.counts().rows(),
                        paired.stream().map(PairedBlock::entries).toList()));
            } else {
                SubBatch.cut(batch, limit, take);
            }
        }
    }

    /** A faulty condition must not stop the tail. Its rows are kept, and the screen names the fault when it tests them. */
    private Consumer<StoredChange> matcher() {
        LineBuffer kept = matching;
        if (kept == null) {
            return change -> {};
        }
        Predicate<StoredChange> test;
        try {
            test = onArrival.of(wanted.filter(), columns);
        } catch (Problem faulty) {
            return kept::add;
        }
        return change -> {
            try {
                List<StoredChange> found =
                        inView(change, wanted.view()).stream().filter(test).toList();
                if (found.stream().allMatch(line -> wanted.filter().hidden().contains(line.effect()))) {
                    found.forEach(line -> hiddenMatches = hiddenMatches.plus(line.counts()));
                } else {
                    kept.add(change);
                }
            } catch (Problem faulty) {
                kept.add(change);
            }
        };
    }

    /** Takes over the filter of the tail before, so that it holds from the first batch. */
    public void filterLike(Arrivals earlier) {
        Wanted last;
        synchronized (earlier) {
            last = earlier.wanted;
        }
        filterBy(last);
    }

    private synchronized void filterBy(Wanted now) {
        // Only the kinds that a filter hides mean something else in another view.
        if (!now.filter().equals(wanted.filter())
                || (now.view() != wanted.view() && !now.filter().hidden().isEmpty())) {
            matching = now.filter().equals(Filter.NONE) ? null : newest.copy();
            hiddenMatches = ChangeCounts.NONE;
        }
        wanted = now;
    }

    /** Shows commits below the rest, until their batch takes their place. */
    public void addEarly(Batch rows) {
        EntryReader reader = new EntryReader(rows.store(), ViewKind.PAIRED);
        for (PairedBlock block : rows.paired()) {
            List<Item> lines = new ArrayList<>(List.of(new Item(
                    new Line.Note(Text.of(
                            "live.early", VersionRange.of(block.version()).brief())),
                    null)));
            block.entries().slice(0, MAX_EARLY_LINES).forEach(entry -> lines.add(new Item(null, reader.read(entry))));
            synchronized (this) {
                if (block.version() > deliveredThrough && block.entries().size() <= MAX_EARLY_LINES) {
                    early.put(block.version(), lines);
                }
            }
        }
    }

    /** For when the tail no longer runs, and their batch is not about to come. Returns whether there were any. */
    public synchronized boolean dropEarly() {
        boolean any = !early.isEmpty();
        early.clear();
        return any;
    }

    public synchronized void add(Line line) {
        newest.add(line);
        if (matching != null) {
            matching.add(line);
        }
    }

    /** For one thread at a time. Net is not a view of a stream, so it counts as paired. */
    public Screen screen(ViewKind view, Filter filter, Schema whileEmpty) {
        List<Item> shown = new ArrayList<>();
        List<Item> all;
        Schema schema;
        ChangeCounts counts;
        synchronized (this) {
            filterBy(new Wanted(view, filter));
            LineBuffer lines = matching == null ? newest : matching;
            all = Stream.concat(lines.items().stream(), early.values().stream().flatMap(List::stream))
                    .toList();
            schema = columns.size() == 0 ? whileEmpty : columns;
            counts = hiddenMatches;
            if (lines.rowsLeft() > 0) {
                shown.add(Item.of(new Line.Note(
                        Text.of(ofTable ? "live.olderLeft" : "live.olderGone", lines.rowsLeft(), MAX_LINES))));
            }
        }
        Predicate<StoredChange> compiled = onScreen.of(filter, schema);
        for (Item item : all) {
            for (StoredChange change : item.change() == null ? List.<StoredChange>of() : inView(item.change(), view)) {
                if (compiled.test(change)) {
                    counts = counts.plus(change.counts());
                    if (!filter.hidden().contains(change.effect())) {
                        shown.add(new Item(null, change));
                    }
                }
            }
            if (item.change() == null) {
                shown.add(item);
            }
        }
        return new Screen(schema, shown, counts);
    }

    private static List<StoredChange> inView(StoredChange change, ViewKind view) {
        if (view != ViewKind.RAW) {
            return List.of(change);
        }
        return Stream.of(change.before(), change.after())
                .filter(Objects::nonNull)
                .map(row -> new StoredChange(
                        ViewKind.RAW,
                        Effect.of(row.kind()),
                        change.version(),
                        row.kind().isAfter() ? null : row,
                        row.kind().isAfter() ? row : null,
                        List.of()))
                .toList();
    }
}
