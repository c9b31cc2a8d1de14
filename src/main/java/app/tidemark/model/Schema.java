package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table, in order. */
public final class Schema {
    public static final Schema EMPTY = new Schema(List.of());

    private final List<Field> fields;
    private final Map<String, Integer> indexById = new HashMap<>();

    public Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        for (int i = 0; i < fields.size(); i++) {
            indexById.put(fields.get(i).id(), i);
        }
    }

    /**
     * Every column of several schemas, given oldest first. A renamed column is there once, under its last name. A
     * dropped one comes last, and gets a number if a later column took its name.
     */
    public static Schema union(List<Schema> schemas) {
        Map<String, Field> byId = new LinkedHashMap<>();
        Set<String> names = new HashSet<>();
        for (int i = schemas.size() - 1; i >= 0; i--) {
            for (Field field : schemas.get(i).fields) {
                if (!byId.containsKey(field.id())) {
                    String name = field.name();
                    for (int n = 2; !names.add(name); n++) {
                        name = field.name() + " (" + n + ")";
                    }
                    byId.put(field.id(), new Field(field.id(), name, field.type()));
                }
            }
        }
        return new Schema(List.copyOf(byId.values()));
    }

    public List<Field> fields() {
        return fields;
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public int size() {
        return fields.size();
    }

    /** The column's place, or -1. */
    public int indexOf(Field field) {
        return indexById.getOrDefault(field.id(), -1);
    }

    public Optional<Field> withId(String id) {
        return Optional.ofNullable(indexById.get(id)).map(fields::get);
    }

    /** Delta's column names ignore letter case. */
    public Optional<Field> named(String name) {
        return fields.stream().filter(f -> f.name().equalsIgnoreCase(name)).findFirst();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Schema schema && fields.equals(schema.fields));
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.stream().map(f -> f.name() + " " + f.type()).collect(joining(", "));
    }
}
