package app.tidemark.changes;

import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.cluster.VersionTotals;
import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.ViewKind;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/**
 * Puts the headings between the lines that a cluster has computed.
 *
 * @param isWhole whether all the rows of a version were read
 */
record ClusterListBuilder(
        RangeLoader.Selection selection, ChangeQuery query, ClusterChanges changes, LongPredicate isWhole) {
    /** @param key the user's, or else the one that a net view guessed */
    ChangeList build(List<RowLayout> layouts, List<Field> key, List<Field> userKey) {
        boolean net = query.view() == ViewKind.NET;
        Collection<VersionTotals> totals = changes.totals().values();
        List<String> disagreements = new ListContext(selection, query)
                .disagreements(version -> Optional.ofNullable(changes.totals().get(version))
                        .map(VersionTotals::raw)
                        .or(() -> Optional.of(ChangeCounts.NONE))
                        .filter(counts -> isWhole.test(version)));
        ChangeList.Findings findings = new ChangeList.Findings(
                selection.gaps(),
                net ? List.of() : totals.stream().map(this::headingOf).toList(),
                key,
                net && userKey.isEmpty(),
                changes.duplicateKeys(),
                selection.reconstruct(),
                disagreements,
                totals.stream().anyMatch(version -> !isWhole.test(version.version())),
                ChangeList.Comparison.of(
                        query.filter().ignored(),
                        Optional.of(changes.updates())
                                .filter(known -> net || PairingOptions.areNeededFor(query, selection.columns()))));
        List<ChangeList.Section> sections = net || query.sort().isPresent() ? List.of(changes.asSection()) : byCommit();
        return new ChangeList(
                layouts, query.view(), selection.timeline().columns(selection.range()), sections, findings);
    }

    private List<ChangeList.Section> byCommit() {
        NavigableMap<Long, ChangeList.Section> sections = new TreeMap<>();
        new ListContext(selection, query)
                .linesWithoutRows()
                .forEach((version, line) -> sections.put(
                        version, new ChangeList.Section(Optional.of(line), Optional.empty(), ChangeCounts.NONE)));
        long first = 0;
        for (VersionTotals version : changes.totals().values()) {
            Optional<Line> heading = version.shown() > 0 ? Optional.of(headingOf(version)) : Optional.empty();
            sections.put(
                    version.version(),
                    new ChangeList.Section(
                            heading, Optional.of(changes.slice(first, version.shown())), version.matching()));
            first += version.shown();
        }
        return List.copyOf((query.newestFirst() ? sections.descendingMap() : sections).values());
    }

    private Line.CommitHeading headingOf(VersionTotals version) {
        Commit commit = selection.timeline().at(version.version());
        Optional<VersionTotals.Paired> paired = Optional.ofNullable(version.paired());
        ChangeCounts counts = isWhole.test(version.version())
                ? paired.filter(found -> query.view() == ViewKind.PAIRED)
                        .map(VersionTotals.Paired::counts)
                        .orElse(version.raw())
                : ListContext.countsByMetrics(commit);
        return new Line.CommitHeading(commit, counts, !commit.isRecorded(), paired.map(VersionTotals.Paired::updates));
    }
}
