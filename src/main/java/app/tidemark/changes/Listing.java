package app.tidemark.changes;

import app.tidemark.changes.pair.KeyGuess;
import app.tidemark.changes.pair.Netting;
import app.tidemark.changes.pair.PairedBlock;
import app.tidemark.changes.read.SpanReader;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.EntryFile;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.Arranger;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.Section;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Line;
import app.tidemark.model.Query;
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
final class Listing {
    private final ReadVersions read;
    private final Engine engine;
    private final RowStore store;
    private final ChangeSet.Selection selection;
    private final Timeline timeline;
    private final Query query;
    private final Schema columns;
    private final List<Field> key;
    private final Arranger arranger;
    private final Cancellation cancellation;
    private @Nullable EntryFile resultFile;

    Listing(ReadVersions read, Engine engine, ChangeSet.Selection selection, Query query, Cancellation cancellation) {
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
        arranger = new Arranger(store, query.view(), columns, query.filter(), engine, cancellation);
    }

    private List<Block> present() {
        return read.in(selection.range()).stream()
                .filter(block -> selection.wants(timeline.at(block.version())))
                .toList();
    }

    private Optional<PairedBlock> pairs(Block block) {
        return query.view() == ViewKind.PAIRED
                ? Optional.of(read.paired(timeline.at(block.version()), block, key, cancellation))
                : Optional.empty();
    }

    private Section filtered(Block block) {
        return read.filtered(
                block.version(),
                () -> pairs(block)
                        .map(pairs -> arranger.filter(pairs.entries(), pairs.counts()))
                        .orElseGet(() -> arranger.filter(block.entries(), block.counts())));
    }

    /** A sorted or net list is made anew after each commit, so it goes in a file that is deleted once it is outdated. */
    private EntryFile resultFile() {
        if (resultFile == null) {
            resultFile = store.newResultFile();
        }
        return resultFile;
    }

    ChangeList whole() {
        return query.view() == ViewKind.NET ? net() : byCommit();
    }

    private ChangeList byCommit() {
        NavigableMap<Long, Section> sections = new TreeMap<>();
        List<Line.CommitHeading> headings = new ArrayList<>();
        long duplicates = 0;
        for (Block block : present()) {
            Optional<PairedBlock> pairs = pairs(block);
            Line.CommitHeading heading = new Line.CommitHeading(
                    timeline.at(block.version()),
                    pairs.map(PairedBlock::counts).orElse(block.counts()),
                    block.reconstructed(),
                    pairs.map(PairedBlock::digest));
            headings.add(heading);
            duplicates += pairs.map(p -> p.digest().pairing().duplicateKeys()).orElse(0L);
            Section section = filtered(block);
            sections.put(block.version(), section.rows() > 0 ? section.under(heading) : section);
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
                        commit.hasMetrics() && (commit.footprint().files() == 0 || read.isRead(commit.version())))
                .flatMap(
                        commit -> commit
                                .disagreementWith(read.at(commit.version())
                                        .map(Block::counts)
                                        .orElse(ChangeCounts.NONE))
                                .stream())
                .toList();
    }

    /** A gap, and a commit that changes only the schema, have no rows but explain the ones around them. */
    private void addLinesBetween(NavigableMap<Long, Section> sections) {
        selection.gaps().forEach(gap -> sections.put(gap.versions().from(), Section.of(gap)));
        for (Commit commit : timeline.commits(selection.range())) {
            if (!commit.schemaChanges().isEmpty()
                    && selection.wants(commit)
                    && query.filter().equals(Filter.NONE)) {
                sections.putIfAbsent(commit.version(), Section.of(Glimpse.heading(commit, false)));
            }
        }
    }

    private ChangeList net() {
        Schema last = selection.lastSchema();
        List<Block> present = present();
        List<Field> used = key.isEmpty() ? KeyGuess.of(timeline, last, store, present, cancellation) : key;
        RestoredColumns.requireNone(timeline, selection.range(), last);
        Netting.Net net = Netting.of(store, present, last, used, resultFile(), cancellation);
        return finish(
                List.of(arranger.filter(net.entries(), net.counts(), this::resultFile)),
                new ChangeList.Findings(
                        selection.gaps(),
                        List.of(),
                        used,
                        key.isEmpty(),
                        net.duplicateKeys(),
                        selection.reconstruct(),
                        disagreements()));
    }

    private ChangeList finish(List<Section> sections, ChangeList.Findings findings) {
        return new ChangeList(
                store,
                query.view(),
                columns,
                query.sort()
                        .map(sort -> List.of(arranger.sort(sections, sort, resultFile())))
                        .orElse(sections),
                findings);
    }

    /** @param commits those that have rows, newest first */
    ChangeList firstPage(List<Commit> commits) {
        List<Section> sections = query.sort()
                .map(sort -> List.of(arranger.firstSorted(
                        commits.stream()
                                .flatMap(commit -> read.at(commit.version()).stream())
                                .map(this::filtered)
                                .toList(),
                        sort,
                        Glimpse.ROWS)))
                .orElseGet(() -> firstByCommit(commits));
        return new ChangeList(
                store,
                query.view(),
                columns,
                sections,
                new ChangeList.Findings(
                        selection.gaps(), List.of(), key, false, 0, selection.reconstruct(), List.of()));
    }

    private List<Section> firstByCommit(List<Commit> commits) {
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
        addLinesBetween(sections);
        return List.copyOf(sections.tailMap(oldest, true).descendingMap().values());
    }

    private Optional<Section> startOf(Commit commit, long rows) {
        boolean quick = query.view() == ViewKind.RAW
                || commit.footprint().bytes() <= Glimpse.SMALL_BYTES
                || read.isPaired(commit.version(), key);
        return read.at(commit.version())
                .filter(block -> quick)
                .map(block -> {
                    Section start = arranger.firstMatches(
                            pairs(block).map(PairedBlock::entries).orElse(block.entries()), rows);
                    return start.rows() == 0 ? start : start.under(Glimpse.heading(commit, block.reconstructed()));
                })
                .or(() -> query.filter().equals(Filter.NONE)
                        ? Glimpse.of(
                                commit,
                                query,
                                new SpanReader(engine, timeline, store, cancellation),
                                store,
                                cancellation)
                        : Optional.empty());
    }
}
