package app.tidemark.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * Puts the columns of a list in the order in which they are read: the key, those that changed, and then the rest.
 *
 * @param key the ids of the columns that identify a row
 * @param changed the ids of the columns that updates changed, the most changed first
 */
public record ColumnOrder(List<String> key, List<String> changed) {
    public boolean isLeading(Field column) {
        return key.contains(column.id()) || changed.contains(column.id());
    }

    public List<Field> arrange(Schema columns) {
        return Stream.of(key, changed, columns.ids())
                .flatMap(List::stream)
                .distinct()
                .flatMap(id -> columns.withId(id).stream())
                .toList();
    }
}
