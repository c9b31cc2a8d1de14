package app.tidemark.changes;

import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ChangePredicate;
import app.tidemark.changes.view.FilterSorter;
import app.tidemark.changes.view.ListSection;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one {@link ChangeList} from the versions that have been read. */
final class ChangeListBuilder {
    /** Files up to this size are read in full about as quickly as in part. */
    static final long SMALL_BYTES = 64L << 10;

    private static final int FIRST_PAGE_ROWS = 64;

    private final VersionCache cache;
    private final SparkEngine engine;
    private final RowStore store;
    private final RangeLoader.Selection selection;
    private final Timeline timeline;
    private final ChangeQuery query;
    private final Schema columns;
    private final List<Field> key;
    private final PairingOptions pairing;
    private final boolean pairs;
    private final boolean filtersRawByPairs;
    private final FilterSorter filterSorter;
    private final Cancellation cancellation;
    private @Nullable RowRefFile resultFile;

    ChangeListBuilder(
            VersionCache cache,
            SparkEngine engine,
            RangeLoader.Selection selection,
            ChangeQuery query,
            Cancellation cancellation) {
        this.cache = cache;
        this.engine = engine;
        this.store = cache.store();
        this.selection = selection;
        this.timeline = selection.timeline();
        this.query = query;
        this.cancellation = cancellation;
        columns = timeline.columns(selection.range());
        key = query.keyIn(columns);
        pairing = PairingOptions.of(query, columns);
        pairs = PairingOptions.areNeededFor(query, columns);
        filtersRawByPairs = query.view() == ViewKind.RAW && PairingOptions.filtersPairs(query.filter(), columns);
        cache.filterBy(query, columns, pairing);
        ChangePredicate predicate = new ChangePredicate(query.filter(), columns, engine, cancellation);
        filterSorter = new FilterSorter(store, query.view(), columns, predicate, cancellation);
    }

    private List<CommitRows> loadedCommits() {
        return cache.in(selection.range()).stream()
                .filter(raw -> selection.wants(timeline.at(raw.version())))
                .toList();
    }

    private PairedCommit paired(CommitRows raw) {
        return cache.paired(timeline.at(raw.version()), raw, pairing, cancellation);
    }

    private ListSection filtered(CommitRows raw) {
        return cache.filtered(raw.version(), () -> {
            if (query.view() == ViewKind.PAIRED) {
                return filterSorter.filter(paired(raw).entries(), paired(raw).counts());
            }
            return filtersRawByPairs
                    ? filterSorter.filterRowsOf(paired(raw))
                    : filterSorter.filter(raw.refs(), raw.counts());
        });
    }

    /** A sorted or net list is rebuilt after each commit, so it goes in a file that is deleted once it is outdated. */
    private RowRefFile resultFile() {
        if (resultFile == null) {
            resultFile = store.newResultFile();
        }
        return resultFile;
    }

    /** @param guessedKey the key for a net view without one of the user's */
    ChangeList build(Supplier<List<Field>> guessedKey) {
        return query.view() == ViewKind.NET ? net(key.isEmpty() ? guessedKey.get() : key) : byCommit();
    }

    private ChangeList byCommit() {
        NavigableMap<Long, ListSection> sections = new TreeMap<>();
        List<Line.CommitHeading> headings = new ArrayList<>();
        long duplicates = 0;
        for (CommitRows raw : loadedCommits()) {
            Optional<UpdateSummary> updates = pairs ? Optional.of(paired(raw).digest()) : Optional.empty();
            ChangeCounts counts = query.view() == ViewKind.PAIRED ? paired(raw).counts() : raw.counts();
            Commit commit = timeline.at(raw.version());
            Line.CommitHeading heading = new Line.CommitHeading(
                    commit,
                    cache.isWhole(raw.version()) ? counts : ListContext.countsByMetrics(commit),
                    raw.reconstructed(),
                    updates);
            headings.add(heading);
            duplicates += updates.map(found -> found.pairing().duplicateKeys()).orElse(0L);
            ListSection section = filtered(raw);
            sections.put(raw.version(), section.rows() > 0 ? section.withHeading(heading) : section);
        }
        if (query.sort().isEmpty()) {
            addLinesBetween(sections);
        }
        Collection<ListSection> ordered = (query.newestFirst() ? sections.descendingMap() : sections).values();
        UpdateSummary updates = UpdateSummary.sum(headings.stream().flatMap(heading -> heading.updates().stream()));
        return finish(
                List.copyOf(ordered),
                headings,
                pairing.rowKey().isEmpty() ? key : pairing.rowKey(),
                duplicates,
                Optional.of(updates).filter(known -> pairs));
    }

    private List<String> disagreements() {
        return new ListContext(selection, query)
                .disagreements(version -> Optional.of(
                                cache.at(version).map(CommitRows::counts).orElse(ChangeCounts.NONE))
                        .filter(counts -> cache.isWhole(version)));
    }

    private void addLinesBetween(NavigableMap<Long, ListSection> sections) {
        new ListContext(selection, query)
                .linesWithoutRows()
                .forEach((version, line) -> sections.putIfAbsent(version, ListSection.of(line)));
    }

    private ChangeList net(List<Field> usedKey) {
        NetOptions options = selection.netOptions(query, usedKey);
        RestoredColumnCheck.requireNone(timeline, selection.range(), options.schema());
        NetChangeCalculator.Result net =
                NetChangeCalculator.compute(store, loadedCommits(), options, resultFile(), cancellation);
        NetChangeCalculator.Summary summary = net.summarize(store, options.ignored(), cancellation);
        ListSection section = filterSorter.filter(net.entries(), summary.counts(), this::resultFile);
        return finish(List.of(section), List.of(), usedKey, net.duplicateKeys(), Optional.of(summary.updates()));
    }

    private ChangeList finish(
            List<ListSection> sections,
            List<Line.CommitHeading> headings,
            List<Field> usedKey,
            long duplicates,
            Optional<UpdateSummary> updates) {
        boolean guessed = query.view() == ViewKind.NET && key.isEmpty();
        ChangeList.Findings findings = new ChangeList.Findings(
                selection.gaps(),
                headings,
                usedKey,
                guessed,
                duplicates,
                selection.reconstruct(),
                disagreements(),
                cache.isPruned(),
                ChangeList.Comparison.of(pairing.ignored(), updates));
        Optional<ListSection> sorted = query.sort().map(sort -> filterSorter.sort(sections, sort, resultFile()));
        return new ChangeList(store, query.view(), columns, sorted.map(List::of).orElse(sections), findings);
    }

    /**
     * The first page, which the screen shows while the full list is built. It ends before the first commit that would
     * take long to read, or whose later rows could change its first ones.
     *
     * @param commits those that have rows, newest first
     */
    ChangeList firstPage(List<Commit> commits) {
        List<ListSection> sections =
                query.sort().map(sort -> firstSorted(commits, sort)).orElseGet(() -> firstByCommit(commits));
        ChangeList.Findings findings = new ChangeList.Findings(
                selection.gaps(),
                List.of(),
                key,
                false,
                0,
                selection.reconstruct(),
                List.of(),
                false,
                ChangeList.Comparison.of(pairing.ignored(), Optional.empty()));
        return new ChangeList(store, query.view(), columns, sections, findings);
    }

    private List<ListSection> firstSorted(List<Commit> commits, ChangeQuery.Sort sort) {
        Stream<CommitRows> loaded = commits.stream().flatMap(commit -> cache.at(commit.version()).stream());
        return List.of(filterSorter.firstSorted(loaded.map(this::filtered).toList(), sort, FIRST_PAGE_ROWS));
    }

    private List<ListSection> firstByCommit(List<Commit> commits) {
        NavigableMap<Long, ListSection> sections = new TreeMap<>();
        long rows = 0;
        for (Commit commit : commits) {
            Optional<ListSection> next = rows + sections.size() < FIRST_PAGE_ROWS
                    ? firstRowsOf(commit, FIRST_PAGE_ROWS - rows)
                    : Optional.empty();
            if (next.isEmpty()) {
                break;
            }
            sections.put(commit.version(), next.get());
            rows += next.get().rows();
        }
        long oldest = sections.isEmpty() ? Long.MAX_VALUE : sections.firstKey();
        addLinesBetween(sections);
        return List.copyOf(sections.tailMap(oldest, true).descendingMap().values());
    }

    private Optional<ListSection> firstRowsOf(Commit commit, long rows) {
        if (filtersRawByPairs) {
            return Optional.empty();
        }
        boolean cheap = query.view() == ViewKind.RAW
                || commit.fileSummary().bytes() <= SMALL_BYTES
                || cache.isPaired(commit.version(), pairing);
        CommitRows raw = cache.at(commit.version()).orElse(null);
        if (raw != null && cheap) {
            RowRefList all =
                    query.view() == ViewKind.RAW ? raw.refs() : paired(raw).entries();
            ListSection start = filterSorter.firstMatches(all, rows);
            Line heading = ListContext.headingWithoutCounts(commit, raw.reconstructed());
            return Optional.of(start.rows() == 0 ? start : start.withHeading(heading));
        }
        if (!query.filter().equals(ChangeFilter.NONE)
                || !commit.isRecorded()
                || !commit.isSchemaReadCompatible()
                || pairing.comparesRowsOf(commit)) {
            return Optional.empty();
        }
        Optional<CommitRows> start = new VersionReader(engine, timeline, store, cancellation)
                .readWithoutSpark(VersionRange.of(commit.version()), 2L * FIRST_PAGE_ROWS)
                .flatMap(versions -> versions.stream().findFirst());
        UpdatePairer pairer = new UpdatePairer(store, cancellation);
        Optional<RowRefList> refs = query.view() == ViewKind.RAW
                ? start.map(CommitRows::refs)
                : start.flatMap(found ->
                        pairer.pairFirstRows(commit, found, !query.key().isEmpty()));
        return refs.map(found -> ListSection.of(found.slice(0, FIRST_PAGE_ROWS), ChangeCounts.NONE)
                .withHeading(ListContext.headingWithoutCounts(commit, false)));
    }
}
