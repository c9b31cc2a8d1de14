package app.tidemark.changes.view;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.UpdateSummary;
import java.util.List;

/** Finds the columns that change in nearly every update and so say little, such as {@code updated_at}. */
public final class RoutineColumns {
    private static final double NEARLY_ALL = 0.9;
    private static final int MIN_UPDATES = 10;

    /** A bad job changes a column in all of its updates too, so any column but a time must do so in this many commits. */
    private static final int MIN_COMMITS = 3;

    private RoutineColumns() {}

    public static List<Field> in(ChangeList list) {
        List<Line.CommitHeading> commits = list.findings().commits().stream()
                .filter(heading -> heading.updates()
                        .filter(found -> !found.columns().isEmpty())
                        .isPresent())
                .toList();
        List<UpdateSummary.ColumnSummary> columns = list.findings()
                .comparison()
                .updates()
                .map(UpdateSummary::columns)
                .orElse(List.of());
        long updates = Math.max(
                commits.isEmpty()
                        ? list.counts().updates()
                        : commits.stream()
                                .mapToLong(heading -> heading.counts().updates())
                                .sum(),
                columns.isEmpty() ? 0 : columns.get(0).changed());
        return columns.stream()
                .filter(found -> updates >= MIN_UPDATES && found.changed() - found.nulled() >= NEARLY_ALL * updates)
                .map(UpdateSummary.ColumnSummary::column)
                .filter(column -> column.is(ColumnType.Kind.TIMESTAMP)
                        || column.is(ColumnType.Kind.TIMESTAMP_NTZ)
                        || (columns.size() > 1 && isInAll(commits, column)))
                .toList();
    }

    private static boolean isInAll(List<Line.CommitHeading> commits, Field column) {
        return commits.size() >= MIN_COMMITS
                && commits.stream()
                        .allMatch(heading ->
                                heading.updates().orElseThrow().columnIds().contains(column.id()));
    }
}
