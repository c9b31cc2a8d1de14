package app.tidemark.settings;

import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the Changes screen last showed one table. Columns are given by their ids.
 *
 * @param tableId Delta's id for the table. Another table at the same path keeps only the ignored columns.
 * @param from the first version, or {@link #UNSET} for the default range
 * @param to the last version, or {@link #UNSET} for the latest
 * @param typed the text in the search field
 * @param sortColumn "" if the list is not sorted
 */
public record SavedView(
        String tableId,
        long from,
        long to,
        ViewKind view,
        String typed,
        String changedColumn,
        List<ChangeOperation> hidden,
        List<String> ignored,
        String sortColumn,
        boolean descending) {
    public static final long UNSET = -1;

    public static SavedView defaults(String tableId, List<String> ignored) {
        List<ChangeOperation> hidden = ignored.isEmpty() ? List.of() : List.of(ChangeOperation.UNCHANGED);
        return new SavedView(tableId, UNSET, UNSET, ViewKind.PAIRED, "", "", hidden, ignored, "", false);
    }

    /** Refuses a view that lacks a field, as one that was edited by hand may. */
    public SavedView {
        Stream.of(tableId, view, typed, changedColumn, sortColumn).forEach(Objects::requireNonNull);
        hidden = List.copyOf(hidden);
        ignored = List.copyOf(ignored);
    }

    public ChangeFilter filter() {
        return new ChangeFilter(Set.copyOf(hidden), changedColumn, "", "", Set.copyOf(ignored)).withTyped(typed);
    }

    public Optional<ChangeQuery.Sort> sort() {
        return sortColumn.isEmpty() ? Optional.empty() : Optional.of(new ChangeQuery.Sort(sortColumn, descending));
    }
}
