package app.tidemark.changes;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.pair.NetChangeCalculator;
import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRefFile;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ChangeList;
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
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The making of one list from the versions that have been read. */
final class ChangeListBuilder {
    private final VersionCache read;
    private final SparkEngine engine;
    private final RowStore store;
    private final RangeLoader.Selection selection;
    private final Timeline timeline;
    private final ChangeQuery query;
    private final Schema columns;
    private final List<Field> key;
    private final FilterSorter filterSorter;
    private final Cancellation cancellation;
    private @Nullable RowRefFile resultFile;

    ChangeListBuilder(
            VersionCache read,
            SparkEngine engine,
            RangeLoader.Selection selection,
            ChangeQuery query,
            Cancellation cancellation) {
        this.read = read;
        this.engine = engine;
        this.store = read.store();
        this.selection = selection;
        this.timeline = selection.timeline();
        this.query = query;
        this.cancellation = cancellation;
        columns = timeline.columns(selection.range());
        List<Field> known = query.key().stream()
                .flatMap(id -> columns.withStoredId(id).stream())
                .toList();
        key = known.size() == query.key().size() ? known : List.of();
        read.filterBy(query, columns, key);
        filterSorter = new FilterSorter(store, query.view(), columns, query.filter(), engine, cancellation);
    }

    private List<CommitRows> present() {
        return read.in(selection.range()).stream()
                .filter(block -> selection.wants(timeline.at(block.version())))
                .toList();
    }

    private Optional<PairedCommit> pairs(CommitRows block) {
        return query.view() == ViewKind.PAIRED
                ? Optional.of(read.paired(timeline.at(block.version()), block, key, cancellation))
                : Optional.empty();
    }

    private ListSection filtered(CommitRows block) {
        return read.filtered(
                block.version(),
                () -> pairs(block)
                        .map(pairs -> filterSorter.filter(pairs.entries(), pairs.counts()))
                        .orElseGet(() -> filterSorter.filter(block.refs(), block.counts())));
    }

    /** A sorted or net list is made anew after each commit, so it goes in a file that is deleted once it is outdated. */
    private RowRefFile resultFile() {
        if (resultFile == null) {
            resultFile = store.newResultFile();
        }
        return resultFile;
    }

    ChangeList build() {
        return query.view() == ViewKind.NET ? net() : byCommit();
    }

    private ChangeList byCommit() {
        NavigableMap<Long, ListSection> sections = new TreeMap<>();
        List<Line.CommitHeading> headings = new ArrayList<>();
        long duplicates = 0;
        for (CommitRows block : present()) {
            Optional<PairedCommit> pairs = pairs(block);
            Line.CommitHeading heading = new Line.CommitHeading(
                    timeline.at(block.version()),
                    pairs.map(PairedCommit::counts).orElse(block.counts()),
                    block.reconstructed(),
                    pairs.map(PairedCommit::digest));
            headings.add(heading);
            duplicates += pairs.map(p -> p.digest().pairing().duplicateKeys()).orElse(0L);
            ListSection section = filtered(block);
            sections.put(block.version(), section.rows() > 0 ? section.withHeading(heading) : section);
        }
        if (query.sort().isEmpty()) {
            addLinesBetween(sections);
        }
        return finish(
                List.copyOf((query.newestFirst() ? sections.descendingMap() : sections).values()),
                new ChangeList.Findings(
                        selection.gaps(), headings, key, false, duplicates, selection.reconstruct(), disagreements()));
    }

    private List<String> disagreements() {
        return timeline.commits(selection.range()).stream()
                .filter(commit ->
                        commit.hasMetrics() && (commit.fileSummary().files() == 0 || read.isRead(commit.version())))
                .flatMap(
                        commit -> commit
                                .metricsMismatch(read.at(commit.version())
                                        .map(CommitRows::counts)
                                        .orElse(ChangeCounts.NONE))
                                .stream())
                .toList();
    }

    /** A gap, and a commit that changes only the schema, have no rows but explain the ones around them. */
    private void addLinesBetween(NavigableMap<Long, ListSection> sections) {
        selection.gaps().forEach(gap -> sections.put(gap.versions().from(), ListSection.of(gap)));
        for (Commit commit : timeline.commits(selection.range())) {
            if (!commit.schemaChanges().isEmpty()
                    && selection.wants(commit)
                    && query.filter().equals(ChangeFilter.NONE)) {
                sections.putIfAbsent(commit.version(), ListSection.of(FirstPagePreview.heading(commit, false)));
            }
        }
    }

    private ChangeList net() {
        Schema last = selection.lastSchema();
        List<CommitRows> present = present();
        List<Field> used = key.isEmpty() ? KeyGuesser.guess(timeline, last, store, present, cancellation) : key;
        RestoredColumnCheck.requireNone(timeline, selection.range(), last);
        NetChangeCalculator.Result net =
                NetChangeCalculator.compute(store, present, last, used, resultFile(), cancellation);
        return finish(
                List.of(filterSorter.filter(net.entries(), net.counts(), this::resultFile)),
                new ChangeList.Findings(
                        selection.gaps(),
                        List.of(),
                        used,
                        key.isEmpty(),
                        net.duplicateKeys(),
                        selection.reconstruct(),
                        disagreements()));
    }

    private ChangeList finish(List<ListSection> sections, ChangeList.Findings findings) {
        return new ChangeList(
                store,
                query.view(),
                columns,
                query.sort()
                        .map(sort -> List.of(filterSorter.sort(sections, sort, resultFile())))
                        .orElse(sections),
                findings);
    }

    /** @param commits those that have rows, newest first */
    ChangeList firstPage(List<Commit> commits) {
        List<ListSection> sections = query.sort()
                .map(sort -> List.of(filterSorter.firstSorted(
                        commits.stream()
                                .flatMap(commit -> read.at(commit.version()).stream())
                                .map(this::filtered)
                                .toList(),
                        sort,
                        FirstPagePreview.ROWS)))
                .orElseGet(() -> firstByCommit(commits));
        return new ChangeList(
                store,
                query.view(),
                columns,
                sections,
                new ChangeList.Findings(
                        selection.gaps(), List.of(), key, false, 0, selection.reconstruct(), List.of()));
    }

    private List<ListSection> firstByCommit(List<Commit> commits) {
        NavigableMap<Long, ListSection> sections = new TreeMap<>();
        long rows = 0;
        for (Commit commit : commits) {
            Optional<ListSection> next = rows + sections.size() < FirstPagePreview.ROWS
                    ? startOf(commit, FirstPagePreview.ROWS - rows)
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

    private Optional<ListSection> startOf(Commit commit, long rows) {
        boolean quick = query.view() == ViewKind.RAW
                || commit.fileSummary().bytes() <= FirstPagePreview.SMALL_BYTES
                || read.isPaired(commit.version(), key);
        return read.at(commit.version())
                .filter(block -> quick)
                .map(block -> {
                    ListSection start = filterSorter.firstMatches(
                            pairs(block).map(PairedCommit::entries).orElse(block.refs()), rows);
                    return start.rows() == 0
                            ? start
                            : start.withHeading(FirstPagePreview.heading(commit, block.reconstructed()));
                })
                .or(() -> query.filter().equals(ChangeFilter.NONE)
                        ? FirstPagePreview.of(
                                commit,
                                query,
                                new VersionReader(engine, timeline, store, cancellation),
                                store,
                                cancellation)
                        : Optional.empty());
    }
}
