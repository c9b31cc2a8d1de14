package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table, or a field nested in one.
 *
 * @param id what stays the same when it is renamed: the physical name that it first had
 * @param physicalName its name in the files of this version
 * @param type the type as Spark SQL spells it
 * @param children a struct's fields, an array's element, or a map's key and value. Only a Delta table's columns list them.
 */
public record Field(String id, String name, String physicalName, String type, List<Field> children) {
    private static final Set<String> NUMBERS =
            Set.of("tinyint", "smallint", "int", "bigint", "float", "double", "decimal");

    public Field(String id, String name, String type) {
        this(id, name, id, type, List.of());
    }

    /** @param baseType struct, array or map */
    public static Field nested(String id, String name, String baseType, List<Field> children) {
        String type = children.stream()
                .map(child -> baseType.equals("struct") ? quotedIfOdd(child.name) + ":" + child.type : child.type)
                .collect(joining(",", baseType + "<", ">"));
        return new Field(id, name, id, type, List.copyOf(children));
    }

    private static String quotedIfOdd(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
    }

    /** The type without its parameters: "decimal" for decimal(10,2). */
    public String baseType() {
        int end = 0;
        while (end < type.length() && type.charAt(end) != '(' && type.charAt(end) != '<') {
            end++;
        }
        return type.substring(0, end);
    }

    public boolean isNumber() {
        return NUMBERS.contains(baseType());
    }

    public Optional<Field> childWithId(String childId) {
        return children.stream().filter(child -> child.id.equals(childId)).findFirst();
    }

    /** Whether both are structs, both arrays or both maps, so that their children can be matched. */
    public boolean nestsLike(Field other) {
        return !children.isEmpty() && !other.children.isEmpty() && baseType().equals(other.baseType());
    }

    /** The same, but with a child that was added, dropped, moved, renamed or widened. */
    public boolean hasOtherChildrenThan(Field other) {
        return !children.equals(other.children) && nestsLike(other);
    }

    public Field withChildren(List<Field> others) {
        return new Field(id, name, physicalName, nested(id, name, baseType(), others).type, others);
    }

    public Field withId(String other) {
        return new Field(other, name, physicalName, type, children);
    }

    public Field withName(String other) {
        return new Field(id, other, physicalName, type, children);
    }

    /**
     * One of this column's values, with the nested fields that the column has at another version. Fields are matched by
     * their ids, and one that this version lacks is null.
     */
    public @Nullable Object reshape(@Nullable Object value, Field target) {
        if (value == null || !hasOtherChildrenThan(target)) {
            return value;
        }
        if (value instanceof Value.Struct struct) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Field wanted : target.children) {
                Field own = childWithId(wanted.id).orElse(null);
                values.add(own == null ? null : own.reshape(struct.values().get(children.indexOf(own)), wanted));
            }
            return new Value.Struct(target.children.stream().map(Field::name).toList(), values);
        }
        return value instanceof Value.MapEntries map
                ? new Value.MapEntries(reshapeAll(map.keys(), 0, target), reshapeAll(map.values(), 1, target))
                : reshapeAll((List<?>) value, 0, target);
    }

    private List<@Nullable Object> reshapeAll(List<?> values, int child, Field target) {
        List<@Nullable Object> reshaped = new ArrayList<>();
        values.forEach(value -> reshaped.add(children.get(child).reshape(value, target.children.get(child))));
        return reshaped;
    }
}
