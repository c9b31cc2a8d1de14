package app.tidemark.model;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * How to show a range.
 *
 * @param key the ids of the key columns that the user chose, or none
 */
public record ChangeQuery(
        ViewKind view, List<String> key, ChangeFilter filter, Optional<Sort> sort, boolean newestFirst) {

    /** @param column a column's id, or the name of a feed column */
    public record Sort(String column, boolean descending) implements Serializable {}

    public static ChangeQuery of(ViewKind view) {
        return new ChangeQuery(view, List.of(), ChangeFilter.NONE, Optional.empty(), false);
    }

    /** The key's columns, or none if any of them is missing. */
    public List<Field> keyIn(Schema columns) {
        List<Field> known =
                key.stream().flatMap(id -> columns.withStoredId(id).stream()).toList();
        return known.size() == key.size() ? known : List.of();
    }
}
