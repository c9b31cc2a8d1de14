package app.tidemark.model;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * How to show a range.
 *
 * @param key the ids of the key columns that the user chose, or none
 * @param followedKey the ids of the columns by which one row is being followed, or none
 * @param findsChangedColumns whether the raw view must also know which columns changed, which takes pairing
 */
public record ChangeQuery(
        ViewKind view,
        List<String> key,
        ChangeFilter filter,
        Optional<Sort> sort,
        boolean newestFirst,
        List<String> followedKey,
        boolean findsChangedColumns) {
    /** @param column a column's id, or the name of a feed column */
    public record Sort(String column, boolean descending) implements Serializable {}

    public ChangeQuery(ViewKind view, List<String> key, ChangeFilter filter, Optional<Sort> sort, boolean newestFirst) {
        this(view, key, filter, sort, newestFirst, List.of(), false);
    }

    public static ChangeQuery of(ViewKind view) {
        return new ChangeQuery(view, List.of(), ChangeFilter.NONE, Optional.empty(), false);
    }

    /** The key's columns, or none if any of them is missing. */
    public List<Field> keyIn(Schema columns) {
        return columns.withStoredIds(key);
    }
}
