package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.model.PagedLines;
import app.tidemark.model.Schema;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** An immutable list of change rows and headings. Any thread can read it while its loader is open. */
public final class ChangeList implements PagedLines {
    private final List<RowLayout> layouts;
    private final ViewKind view;
    private final Schema columns;
    private final List<Section> sections;
    private final long[] starts;
    private final Findings findings;

    /**
     * What the user should know besides the rows.
     *
     * @param commits the heading of each commit that has rows, whatever the filter, oldest first
     * @param key the key of the net view, or the user's key
     * @param duplicateKeys how many values of that key several rows shared
     * @param reconstructed whether rows may be reconstructed
     * @param disagreements a message for each commit whose metrics disagree with its rows
     * @param pruned whether only the rows for a condition were read, so that the headings and the counts here may lack others
     * @param comparison how its rows were compared
     */
    public record Findings(
            List<Gap> gaps,
            List<Line.CommitHeading> commits,
            List<Field> key,
            boolean keyIsGuess,
            long duplicateKeys,
            boolean reconstructed,
            List<String> disagreements,
            boolean pruned,
            Comparison comparison) {
        public static final Findings NONE = new Findings(
                List.of(),
                List.of(),
                List.of(),
                false,
                0,
                false,
                List.of(),
                false,
                Comparison.of(Set.of(), Optional.empty()));
    }

    /**
     * @param ignored the ids of the columns whose changes do not count
     * @param updates what all its updates changed, whatever the filter. Absent if its rows were not paired.
     * @param hasVersions false for the differences between two snapshots, which no one version made
     */
    public record Comparison(Set<String> ignored, Optional<UpdateSummary> updates, boolean hasVersions) {
        public static Comparison of(Set<String> ignored, Optional<UpdateSummary> updates) {
            return new Comparison(ignored, updates, true);
        }
    }

    /**
     * A heading, some rows, or both.
     *
     * @param counts the changes that match the filter, including those of hidden kinds
     */
    public record Section(Optional<Line> heading, Optional<ChangeSequence> changes, ChangeCounts counts) {
        long rows() {
            return changes.map(ChangeSequence::size).orElse(0L);
        }

        long lines() {
            return rows() + (heading.isPresent() ? 1 : 0);
        }
    }

    /** A list of rows that are in a store. */
    public ChangeList(RowStore store, ViewKind view, Schema columns, List<ListSection> sections, Findings findings) {
        this(
                store.layouts(),
                view,
                columns,
                sections.stream()
                        .map(section -> new Section(
                                section.heading(),
                                section.entries().map(refs -> new ChangeSequence.Stored(store, view, refs)),
                                section.counts()))
                        .toList(),
                findings);
    }

    /** @param layouts those that its rows may have */
    public ChangeList(
            List<RowLayout> layouts, ViewKind view, Schema columns, List<Section> sections, Findings findings) {
        this.layouts = layouts;
        this.view = view;
        this.columns = columns;
        this.sections = sections.stream()
                .filter(section -> section.lines() > 0 || section.counts().changes() > 0)
                .toList();
        this.findings = findings;
        starts = new long[this.sections.size() + 1];
        for (int i = 0; i < this.sections.size(); i++) {
            starts[i + 1] = starts[i] + this.sections.get(i).lines();
        }
    }

    public List<RowLayout> layouts() {
        return layouts;
    }

    /** The heading of the first commit that has a line. */
    public Optional<Line.CommitHeading> firstHeading() {
        return sections.stream()
                .filter(section -> section.rows() > 0)
                .flatMap(section -> section.heading().stream())
                .map(Line.CommitHeading.class::cast)
                .findFirst();
    }

    /** Its rows in order, without the headings between them. */
    public List<ChangeSequence> sequences() {
        return sections.stream().flatMap(section -> section.changes().stream()).toList();
    }

    public ViewKind view() {
        return view;
    }

    public Findings findings() {
        return findings;
    }

    /** The ids of the columns that any update changed, the most changed first. Empty if its rows were not paired. */
    public Optional<List<String>> changedColumns() {
        return findings.comparison().updates().map(UpdateSummary::columnIds);
    }

    private StoredChange withoutIgnored(StoredChange change) {
        return change.ignoring(findings.comparison().ignored());
    }

    /** Whether it lists an overwrite as deletes and inserts, although with a key it would compare them. */
    public boolean hasUncomparedOverwrite() {
        return findings.key().isEmpty()
                && findings.commits().stream()
                        .anyMatch(heading -> heading.updates().isPresent()
                                && heading.commit().mayReplaceRows()
                                && heading.counts().inserts() > 0
                                && heading.counts().deletes() > 0);
    }

    /** Warnings about the key and about gaps, without which the list could mislead. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        String key = String.join(", ", new Schema(findings.key()).names());
        if (view == ViewKind.NET && !findings.gaps().isEmpty()) {
            warnings.add(Text.of("remark.netIncomplete"));
        }
        if (findings.keyIsGuess() && counts().changes() > 0) {
            warnings.add(key.isEmpty() ? Text.of("remark.noKey") : Text.of("remark.guessedKey", key));
        }
        if (findings.duplicateKeys() > 0) {
            warnings.add(Text.of("remark.duplicateKey", key, findings.duplicateKeys()));
        }
        return warnings;
    }

    /** Counts the changes that match the filter, including those of hidden kinds. */
    public ChangeCounts counts() {
        return sections.stream().map(Section::counts).reduce(ChangeCounts.NONE, ChangeCounts::plus);
    }

    /** The number of lines that are not headings. */
    public long rows() {
        return sections.stream().mapToLong(Section::rows).sum();
    }

    @Override
    public Schema columns() {
        return columns;
    }

    @Override
    public long size() {
        return starts[sections.size()];
    }

    @Override
    public List<Line> slice(long from, int count) {
        List<Line> lines = new ArrayList<>();
        for (int i = sectionAt(from); i < sections.size() && lines.size() < count; i++) {
            Section section = sections.get(i);
            long skip = Math.max(0, from - starts[i]);
            if (section.heading().isPresent() && skip-- == 0) {
                lines.add(section.heading().get());
            }
            long first = Math.max(0, skip);
            section.changes()
                    .ifPresent(changes -> changes.forEach(
                            first,
                            (long) count - lines.size(),
                            change -> lines.add(withoutIgnored(change).decode())));
        }
        return lines;
    }

    private int sectionAt(long line) {
        int found = Arrays.binarySearch(starts, line);
        // A section whose lines are all hidden starts where the next one does, and slice skips it.
        return found >= 0 ? found : -found - 2;
    }

    /** Visits every line that is not a heading, in order. */
    public void forEachRow(Cancellation cancellation, Consumer<StoredChange> visit) {
        for (ChangeSequence changes : sequences()) {
            changes.forEach(0, changes.size(), change -> {
                cancellation.check();
                visit.accept(withoutIgnored(change));
            });
        }
    }
}
