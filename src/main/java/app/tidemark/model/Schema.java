package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns of a table, in order. */
public final class Schema implements Serializable {
    private static final long serialVersionUID = 1;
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
     * dropped one comes last, and gets a number if a later column took its name. The same holds for nested fields.
     */
    public static Schema union(List<Schema> schemas) {
        List<Field> all = List.of();
        for (int i = schemas.size() - 1; i >= 0; i--) {
            all = union(all, schemas.get(i).fields);
        }
        return new Schema(all);
    }

    private static List<Field> union(List<Field> later, List<Field> earlier) {
        Map<String, Field> byId = new LinkedHashMap<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : later) {
            byId.put(field.id(), field);
            names.add(field.name());
        }
        for (Field field : earlier) {
            Field known = byId.get(field.id());
            if (known == null) {
                byId.put(field.id(), field.withName(freeName(field.name(), names)));
            } else if (known.hasOtherChildrenThan(field)) {
                byId.put(field.id(), known.withChildren(union(known.children(), field.children())));
            }
        }
        return List.copyOf(byId.values());
    }

    /** Reserves a name, adding a number to it if it is already taken. */
    private static String freeName(String wanted, Set<String> taken) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + " (" + n + ")";
        }
        return name;
    }

    /** The columns' names, with a number added to any that clashes with a reserved name. */
    public List<String> namesAvoiding(List<String> reserved) {
        List<String> own = names();
        Predicate<String> clashes = name -> reserved.stream().anyMatch(name::equalsIgnoreCase);
        if (own.stream().noneMatch(clashes)) {
            return own;
        }
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(own);
        return own.stream()
                .map(name -> clashes.test(name) ? freeName(name, taken) : name)
                .toList();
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

    /** The column's index, or -1. */
    public int indexOf(Field field) {
        return indexById.getOrDefault(field.id(), -1);
    }

    public Optional<Field> withId(String id) {
        return Optional.ofNullable(indexById.get(id)).map(fields::get);
    }

    /**
     * Finds a column by a stored id. Tidemark 1.0 stored a column's physical name, which differs once column mapping is
     * removed.
     */
    public Optional<Field> withStoredId(String id) {
        return withId(id)
                .or(() -> fields.stream()
                        .filter(field -> field.physicalName().equals(id))
                        .findFirst());
    }

    /** The columns with some stored ids, or none if any of them is missing. */
    public List<Field> withStoredIds(List<String> ids) {
        List<Field> known =
                ids.stream().flatMap(id -> withStoredId(id).stream()).toList();
        return known.size() == ids.size() ? known : List.of();
    }

    public Schema without(Collection<String> ids) {
        return new Schema(
                fields.stream().filter(field -> !ids.contains(field.id())).toList());
    }

    public List<String> ids() {
        return fields.stream().map(Field::id).toList();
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
