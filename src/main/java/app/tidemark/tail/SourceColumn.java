package app.tidemark.tail;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.List;

/**
 * A column of a source other than Delta.
 *
 * @param name unique in any letter case, as Delta requires
 * @param origin the source's name for it
 * @param declared false for a field of JSON, whose type was taken from its first values
 */
public record SourceColumn(String name, String type, String origin, boolean declared) {
    public static SourceColumn declared(String name, String type) {
        return new SourceColumn(name, type, name, true);
    }

    public static Schema schemaOf(List<SourceColumn> columns) {
        return new Schema(columns.stream()
                .map(column -> new Field(column.name, ColumnType.of(column.type)))
                .toList());
    }
}
