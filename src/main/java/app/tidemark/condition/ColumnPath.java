package app.tidemark.condition;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column or a nested field, within one version's schema.
 *
 * @param fields the column, and then each struct field below it
 * @param indexes the position of each of them in its parent. The feed's columns follow the table's own.
 */
public record ColumnPath(List<Field> fields, List<Integer> indexes) implements Serializable {
    /** The hidden column after the feed's three. It is null where the table has no row tracking. */
    public static final Field ROW_ID = new Field("tidemark row id", ColumnType.of("bigint"));

    public static final List<Field> FEED_FIELDS = List.of(
            new Field(ChangeRow.CHANGE_TYPE, ColumnType.STRING),
            new Field(ChangeRow.COMMIT_VERSION, ColumnType.of("bigint")),
            new Field(ChangeRow.COMMIT_TIMESTAMP, ColumnType.of("timestamp")),
            ROW_ID);

    /** Finds a column and its nested fields by their ids. Empty if the schema lacks any of them. */
    public static Optional<ColumnPath> in(Schema schema, List<Field> wanted) {
        List<Field> fields = new ArrayList<>();
        List<Integer> indexes = new ArrayList<>();
        List<Field> siblings = schema.fields();
        for (Field field : wanted) {
            int index = siblings.stream().map(Field::id).toList().indexOf(field.id());
            if (index < 0) {
                return Optional.empty();
            }
            Field own = siblings.get(index);
            fields.add(own);
            indexes.add(index);
            siblings = own.is(ColumnType.Kind.STRUCT) ? own.children() : List.of();
        }
        return Optional.of(new ColumnPath(List.copyOf(fields), List.copyOf(indexes)));
    }

    /** @param field one of {@link #FEED_FIELDS} */
    public static ColumnPath ofFeed(Schema schema, Field field) {
        return new ColumnPath(List.of(field), List.of(schema.size() + FEED_FIELDS.indexOf(field)));
    }

    /** The index of its top-level column. */
    public int index() {
        return indexes.get(0);
    }

    public Field column() {
        return fields.get(0);
    }

    public ColumnType type() {
        return fields.get(fields.size() - 1).type();
    }

    public boolean isFeedColumnOf(Schema schema) {
        return index() >= schema.size();
    }

    /** @param cells gives the value of each top-level column */
    public @Nullable Object valueIn(IntFunction<@Nullable Object> cells) {
        Object value = cells.apply(index());
        for (int i = 1; i < indexes.size() && value != null; i++) {
            value = ((Value.Struct) value).values().get(indexes.get(i));
        }
        return value;
    }
}
