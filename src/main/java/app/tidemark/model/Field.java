package app.tidemark.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, or a field nested in one.
 *
 * @param id its first physical name, which stays the same when it is renamed
 * @param physicalName its name in the files of this version
 * @param parquetId its field id in those files if the table maps columns by id, or else {@link #NO_PARQUET_ID}
 */
public record Field(String id, String name, String physicalName, int parquetId, ColumnType type)
        implements Serializable {
    public static final int NO_PARQUET_ID = -1;

    /** A column without column mapping. */
    public Field(String name, ColumnType type) {
        this(name, name, name, NO_PARQUET_ID, type);
    }

    public List<Field> children() {
        return type.children();
    }

    public boolean is(ColumnType.Kind kind) {
        return type.kind() == kind;
    }

    public Optional<Field> childWithId(String childId) {
        return children().stream().filter(child -> child.id.equals(childId)).findFirst();
    }

    /** Whether both are structs, both arrays or both maps, so that their children can be matched. */
    public boolean nestsLike(Field other) {
        return !children().isEmpty() && !other.children().isEmpty() && other.is(type.kind());
    }

    /** Whether both nest alike, but a child was added, dropped, moved, renamed or widened. */
    public boolean hasOtherChildrenThan(Field other) {
        return !children().equals(other.children()) && nestsLike(other);
    }

    public Field withChildren(List<Field> others) {
        return new Field(id, name, physicalName, parquetId, ColumnType.nested(type.kind(), others));
    }

    public Field withId(String other) {
        return new Field(other, name, physicalName, parquetId, type);
    }

    public Field withName(String other) {
        return new Field(id, other, physicalName, parquetId, type);
    }

    /**
     * Converts one of this column's values to the nested fields that the column has at another version. Fields are
     * matched by their ids, and one that this version lacks is null.
     */
    public @Nullable Object reshape(@Nullable Object value, Field target) {
        if (value == null || !hasOtherChildrenThan(target)) {
            return value;
        }
        if (value instanceof Value.Struct struct) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Field wanted : target.children()) {
                Field own = childWithId(wanted.id).orElse(null);
                Object ownValue =
                        own == null ? null : struct.values().get(children().indexOf(own));
                values.add(own == null ? null : own.reshape(ownValue, wanted));
            }
            return new Value.Struct(target.children().stream().map(Field::name).toList(), values);
        }
        return value instanceof Value.MapEntries map
                ? new Value.MapEntries(reshapeAll(map.keys(), 0, target), reshapeAll(map.values(), 1, target))
                : reshapeAll((List<?>) value, 0, target);
    }

    private List<@Nullable Object> reshapeAll(List<?> values, int child, Field target) {
        List<@Nullable Object> reshaped = new ArrayList<>();
        values.forEach(value -> reshaped.add(
                children().get(child).reshape(value, target.children().get(child))));
        return reshaped;
    }
}
