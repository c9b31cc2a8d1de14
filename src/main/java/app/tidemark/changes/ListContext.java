package app.tidemark.changes;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Line;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** The lines and remarks of a list that come from the log, and not from its rows. */
record ListContext(RangeLoader.Selection selection, ChangeQuery query) {
    /** By version, a line for each gap and for each commit that changes the schema, in case that commit has no rows. */
    Map<Long, Line> linesWithoutRows() {
        Map<Long, Line> lines = new HashMap<>();
        for (Commit commit : selection.timeline().commits(selection.range())) {
            if (!commit.schemaChanges().isEmpty()
                    && selection.wants(commit)
                    && !query.filter().narrows()) {
                lines.put(commit.version(), headingWithoutCounts(commit, false));
            }
        }
        selection.gaps().forEach(gap -> lines.put(gap.versions().from(), gap));
        return lines;
    }

    static Line headingWithoutCounts(Commit commit, boolean reconstructed) {
        return new Line.CommitHeading(commit, ChangeCounts.NONE, reconstructed, Optional.empty());
    }

    /** The counts for the heading of a commit that was not read whole. */
    static ChangeCounts countsByMetrics(Commit commit) {
        return commit.hasMetrics() && commit.isRecorded() ? commit.estimate() : ChangeCounts.NONE;
    }

    /**
     * A message for each commit whose metrics disagree with its rows.
     *
     * @param counted the counts of a version's rows, if all of them were read
     */
    List<String> disagreements(LongFunction<Optional<ChangeCounts>> counted) {
        return selection.timeline().commits(selection.range()).stream()
                .filter(Commit::hasMetrics)
                .flatMap(commit -> (commit.fileSummary().files() == 0
                                ? Optional.of(ChangeCounts.NONE)
                                : counted.apply(commit.version()))
                        .flatMap(commit::metricsMismatch).stream())
                .toList();
    }
}
