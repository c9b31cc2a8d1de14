package app.tidemark.changes;

import app.tidemark.changes.direct.DirectReader;
import app.tidemark.changes.pair.KeyGuess;
import app.tidemark.changes.pair.Netting;
import app.tidemark.changes.pair.PairedBlock;
import app.tidemark.changes.pair.Pairer;
import app.tidemark.changes.read.Span;
import app.tidemark.changes.read.SpanReader;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.Arranger;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.CommonValues;
import app.tidemark.changes.view.Condition;
import app.tidemark.changes.view.Section;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.model.Problem;
import app.tidemark.model.Quantities;
import app.tidemark.model.Query;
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
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.LongStream;

/**
 * The versions of one table that have been read so far, on disk. A version is read once and paired once, so moving a
 * range, filtering and sorting need no Spark job. Lists from it can be read until it is closed.
 */
public final class ChangeSet implements AutoCloseable {
    /** The Parquet files of one range. Their rows take several times that on disk. */
    public static final long MAX_RANGE_BYTES = 20L << 30;

    private final Engine engine;
    private final RowStore store;
    private final Set<Long> done = new HashSet<>();
    private final NavigableMap<Long, Block> blocks = new TreeMap<>();
    private final NavigableMap<Long, Long> bytesByVersion = new TreeMap<>();
    private final Map<Long, PairedBlock> paired = new HashMap<>();
    private final Map<Long, Section> filtered = new HashMap<>();
    private List<String> pairedBy = List.of();
    private List<Object> filteredBy = List.of();

    /** Versions of a table, and whether to work out the changes of those where the feed was off. */
    public record Selection(Timeline timeline, VersionRange range, boolean reconstruct) {
        boolean wants(Commit commit) {
            return commit.isRecorded() || (reconstruct && commit.canBeReconstructed());
        }

        public List<Gap> gaps() {
            return timeline.gaps(range, reconstruct);
        }
    }

    ChangeSet(Engine engine, RowStore store) {
        this.engine = engine;
        this.store = store;
    }

    /** Reads the versions that are still missing, newest first, and after each span reports the share that is done. */
    public synchronized void read(Selection selection, Cancellation cancellation, DoubleConsumer progress) {
        Timeline timeline = selection.timeline();
        List<Span> spans = new ArrayList<>(Span.plan(
                timeline, selection.range(), commit -> selection.wants(commit) && !done.contains(commit.version())));
        long total = spans.stream().mapToLong(Span::bytes).sum();
        if (total > MAX_RANGE_BYTES) {
            throw Problem.of(
                    "problem.range.large",
                    selection.range().inWords(),
                    Quantities.sizeInWords(total),
                    Quantities.sizeInWords(MAX_RANGE_BYTES));
        }
        Collections.reverse(spans);
        SpanReader reader = new SpanReader(engine, timeline, store, cancellation);
        long bytes = 0;
        for (Span span : spans) {
            long before = store.bytes();
            reader.read(span).forEach(block -> blocks.put(block.version(), block));
            bytesByVersion.put(span.versions().to(), store.bytes() - before);
            LongStream.rangeClosed(span.versions().from(), span.versions().to()).forEach(done::add);
            bytes += span.bytes();
            progress.accept((double) bytes / Math.max(1, total));
        }
    }

    /** Refuses a faulty condition before a long read, rather than after it. */
    public void check(Selection selection, Query query, Cancellation cancellation) {
        if (!query.filter().where().isBlank()) {
            Condition.checked(
                    engine.session(cancellation),
                    query.filter().where(),
                    selection.timeline().columns(selection.range()));
        }
    }

    /** Lists what has been read of the selection. */
    public synchronized ChangeList list(Selection selection, Query query, Cancellation cancellation) {
        Listing listing = listing(selection, query, cancellation);
        return query.view() == ViewKind.NET ? listing.net(present(selection)) : listing.byCommit(present(selection));
    }

    private List<Block> present(Selection selection) {
        return blocks.subMap(selection.range().from(), true, selection.range().to(), true).values().stream()
                .filter(block -> selection.wants(selection.timeline().at(block.version())))
                .toList();
    }

    private Listing listing(Selection selection, Query query, Cancellation cancellation) {
        Schema columns = selection.timeline().columns(selection.range());
        List<Field> key =
                query.key().stream().flatMap(id -> columns.withId(id).stream()).toList();
        key = key.size() == query.key().size() ? key : List.of();
        forgetWhatNoLongerFits(query, columns, key);
        return new Listing(
                selection,
                query,
                columns,
                key,
                new Arranger(store, query.view(), columns, query.filter(), engine, cancellation),
                cancellation);
    }

    /**
     * The first page of what {@link #list} will give once all is read, newest first, if that comes much sooner than the whole.
     * Its counts are not complete.
     */
    public synchronized Optional<ChangeList> glimpse(Selection selection, Query query, Cancellation cancellation) {
        List<Commit> commits = new ArrayList<>(selection.timeline().commits(selection.range()));
        commits.removeIf(
                commit -> !selection.wants(commit) || commit.footprint().files() == 0);
        Collections.reverse(commits);
        boolean unread = commits.stream().anyMatch(commit -> !done.contains(commit.version()));
        boolean little = commits.size() <= Glimpse.FEW_COMMITS
                && commits.stream()
                                .mapToLong(commit -> commit.footprint().bytes())
                                .sum()
                        <= Glimpse.SMALL_BYTES;
        boolean plain = query.filter().equals(Filter.NONE) && query.sort().isEmpty();
        if (little || query.view() == ViewKind.NET || (unread && !plain)) {
            return Optional.empty();
        }
        Listing listing = listing(selection, query, cancellation);
        return Optional.of(
                        query.sort().isPresent()
                                ? listing.firstSorted(present(selection))
                                : listing.firstByCommit(commits))
                .filter(list -> list.rows() > 0);
    }

    private void forgetWhatNoLongerFits(Query query, Schema columns, List<Field> key) {
        List<String> keyIds = key.stream().map(Field::id).toList();
        List<Object> shape = List.of(query.view(), keyIds, query.filter(), columns);
        if (!filteredBy.equals(shape)) {
            filtered.clear();
            filteredBy = shape;
        }
    }

    /** What one commit that was read did to its columns; empty if it has no rows. */
    public Optional<CommitSummary> summary(Commit commit, List<Field> key, Cancellation cancellation) {
        PairedBlock block;
        synchronized (this) {
            Block raw = blocks.get(commit.version());
            if (raw == null) {
                return Optional.empty();
            }
            block = pair(commit, raw, key, cancellation);
        }
        return Optional.of(
                new CommitSummary(block.counts(), block.digest(), CommonValues.of(store, block, cancellation)));
    }

    /** The likely key of the table, judging by what has been read; none if no column behaves as one. */
    public synchronized List<Field> guessKey(Selection selection, Cancellation cancellation) {
        Timeline timeline = selection.timeline();
        List<Block> present = List.copyOf(
                blocks.subMap(selection.range().from(), true, selection.range().to(), true)
                        .values());
        return KeyGuess.of(timeline, lastSchema(selection), store, present, cancellation);
    }

    private static Schema lastSchema(Selection selection) {
        return selection.timeline().commits(selection.range()).stream()
                .filter(commit -> commit.definition() != null)
                .reduce((earlier, later) -> later)
                .orElse(selection.timeline().latest())
                .table()
                .schema();
    }

    private PairedBlock pair(Commit commit, Block block, List<Field> key, Cancellation cancellation) {
        List<String> keyIds = key.stream().map(Field::id).toList();
        if (!pairedBy.equals(keyIds)) {
            paired.clear();
            pairedBy = keyIds;
        }
        return paired.computeIfAbsent(
                block.version(), version -> new Pairer(store, cancellation).pair(commit, block, key));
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

    /** The making of one list. */
    private final class Listing {
        private final Selection selection;
        private final Query query;
        private final Schema columns;
        private final List<Field> key;
        private final Arranger arranger;
        private final Cancellation cancellation;

        Listing(
                Selection selection,
                Query query,
                Schema columns,
                List<Field> key,
                Arranger arranger,
                Cancellation cancellation) {
            this.selection = selection;
            this.query = query;
            this.columns = columns;
            this.key = key;
            this.arranger = arranger;
            this.cancellation = cancellation;
        }

        ChangeList byCommit(List<Block> present) {
            NavigableMap<Long, Section> sections = new TreeMap<>();
            List<Line.CommitHeading> headings = new ArrayList<>();
            long duplicates = 0;
            for (Block block : present) {
                Commit commit = selection.timeline().at(block.version());
                Optional<PairedBlock> pairs = query.view() == ViewKind.PAIRED
                        ? Optional.of(pair(commit, block, key, cancellation))
                        : Optional.empty();
                ChangeCounts counts = pairs.map(PairedBlock::counts).orElse(block.counts());
                Line.CommitHeading heading =
                        new Line.CommitHeading(commit, counts, block.reconstructed(), pairs.map(PairedBlock::digest));
                headings.add(heading);
                duplicates +=
                        pairs.map(p -> p.digest().pairing().duplicateKeys()).orElse(0L);
                Section section = filtered(commit, block);
                sections.put(block.version(), section.rows() > 0 ? section.under(heading) : section);
            }
            List<Gap> gaps = selection.gaps();
            ChangeList.Findings findings =
                    new ChangeList.Findings(gaps, headings, key, false, duplicates, selection.reconstruct());
            if (query.sort().isEmpty()) {
                gaps.forEach(gap -> sections.put(gap.versions().from(), Section.of(gap)));
                addSchemaChanges(sections);
            }
            return finish(List.copyOf((query.newestFirst() ? sections.descendingMap() : sections).values()), findings);
        }

        /** @param commits newest first */
        ChangeList firstByCommit(List<Commit> commits) {
            NavigableMap<Long, Section> sections = new TreeMap<>();
            long rows = 0;
            for (Commit commit : commits) {
                Optional<Section> next =
                        rows + sections.size() < Glimpse.ROWS ? startOf(commit, Glimpse.ROWS - rows) : Optional.empty();
                if (next.isEmpty()) {
                    break;
                }
                sections.put(commit.version(), next.get());
                rows += next.get().rows();
            }
            long oldest = sections.isEmpty() ? Long.MAX_VALUE : sections.firstKey();
            selection.gaps().forEach(gap -> sections.put(gap.versions().from(), Section.of(gap)));
            addSchemaChanges(sections);
            return new ChangeList(
                    store,
                    query.view(),
                    columns,
                    List.copyOf(sections.tailMap(oldest, true).descendingMap().values()),
                    unfinished());
        }

        private Optional<Section> startOf(Commit commit, long rows) {
            Block block = blocks.get(commit.version());
            boolean large = commit.footprint().bytes() > Glimpse.SMALL_BYTES;
            boolean ready =
                    block != null && (query.view() == ViewKind.RAW || !large || paired.containsKey(commit.version()));
            if (ready) {
                Section start = arranger.firstMatches(
                        query.view() == ViewKind.RAW
                                ? block.entries()
                                : pair(commit, block, key, cancellation).entries(),
                        rows);
                return Optional.of(
                        start.rows() == 0
                                ? start
                                : start.under(new Line.CommitHeading(
                                        commit, ChangeCounts.NONE, block.reconstructed(), Optional.empty())));
            }
            return query.filter().equals(Filter.NONE)
                    ? Glimpse.of(
                            commit, query, new DirectReader(selection.timeline(), store, cancellation), cancellation)
                    : Optional.empty();
        }

        ChangeList firstSorted(List<Block> present) {
            List<Section> sections = present.stream()
                    .sorted(Comparator.comparingLong(Block::version).reversed())
                    .map(block -> filtered(selection.timeline().at(block.version()), block))
                    .toList();
            return new ChangeList(
                    store,
                    query.view(),
                    columns,
                    List.of(arranger.firstSorted(sections, query.sort().orElseThrow(), Glimpse.ROWS)),
                    unfinished());
        }

        private ChangeList.Findings unfinished() {
            return new ChangeList.Findings(selection.gaps(), List.of(), key, false, 0, selection.reconstruct());
        }

        private Section filtered(Commit commit, Block block) {
            return filtered.computeIfAbsent(block.version(), version -> {
                Optional<PairedBlock> pairs = query.view() == ViewKind.PAIRED
                        ? Optional.of(pair(commit, block, key, cancellation))
                        : Optional.empty();
                return arranger.filter(
                        pairs.map(PairedBlock::entries).orElse(block.entries()),
                        pairs.map(PairedBlock::counts).orElse(block.counts()));
            });
        }

        /** A commit that changes only the schema has no rows, but explains the ones around it. */
        private void addSchemaChanges(NavigableMap<Long, Section> sections) {
            for (Commit commit : selection.timeline().commits(selection.range())) {
                if (!commit.schemaChanges().isEmpty()
                        && selection.wants(commit)
                        && query.filter().equals(Filter.NONE)) {
                    sections.putIfAbsent(
                            commit.version(),
                            Section.of(new Line.CommitHeading(commit, ChangeCounts.NONE, false, Optional.empty())));
                }
            }
        }

        ChangeList net(List<Block> present) {
            Schema last = lastSchema(selection);
            List<Field> used =
                    key.isEmpty() ? KeyGuess.of(selection.timeline(), last, store, present, cancellation) : key;
            Netting.Net net = Netting.of(store, present, last, used, cancellation);
            ChangeList.Findings findings = new ChangeList.Findings(
                    selection.gaps(), List.of(), used, key.isEmpty(), net.duplicateKeys(), selection.reconstruct());
            return finish(List.of(arranger.filter(net.entries(), net.counts())), findings);
        }

        private ChangeList finish(List<Section> sections, ChangeList.Findings findings) {
            List<Section> arranged = query.sort()
                    .map(sort -> List.of(arranger.sort(sections, sort)))
                    .orElse(sections);
            return new ChangeList(store, query.view(), columns, arranged, findings);
        }
    }
}
