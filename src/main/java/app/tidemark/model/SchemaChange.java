package app.tidemark.model;

import app.tidemark.i18n.Text;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** One way in which a commit changed the table's columns. */
public record SchemaChange(Kind kind, String column, String detail) implements Serializable {
    public enum Kind {
        ADDED("schema.added"),
        DROPPED("schema.dropped"),
        RENAMED("schema.renamed"),
        RETYPED("schema.retyped"),
        REORDERED("schema.reordered"),
        REPARTITIONED("schema.repartitioned"),
        UNMAPPED("schema.unmapped"),
        REMAPPED("schema.remapped");

        private final String key;

        Kind(String key) {
            this.key = key;
        }
    }

    public static List<SchemaChange> between(TableDefinition before, TableDefinition after) {
        List<SchemaChange> changes = new ArrayList<>();
        compare(before.schema(), after.schema(), "", changes);
        if (before.hasColumnMapping() && !after.hasColumnMapping()) {
            changes.add(new SchemaChange(Kind.UNMAPPED, "", ""));
        } else if (hasOtherPhysicalNames(before.schema().fields(), after.schema())) {
            changes.add(new SchemaChange(Kind.REMAPPED, "", ""));
        }
        if (changes.isEmpty() && !before.schema().equals(after.schema())) {
            changes.add(new SchemaChange(Kind.REORDERED, "", ""));
        }
        if (!partitionIds(before).equals(partitionIds(after))) {
            changes.add(
                    new SchemaChange(Kind.REPARTITIONED, "", "(" + String.join(", ", after.partitionColumns()) + ")"));
        }
        return List.copyOf(changes);
    }

    /** @param parent the path of the struct, array or map that these fields are in, with a dot after it, or "" */
    private static void compare(Schema before, Schema after, String parent, List<SchemaChange> changes) {
        for (Field field : after.fields()) {
            String path = parent + field.name();
            Field old = before.withId(field.id()).orElse(null);
            if (old == null) {
                changes.add(new SchemaChange(Kind.ADDED, path, field.type().sql()));
                continue;
            }
            if (!old.name().equals(field.name())) {
                changes.add(new SchemaChange(Kind.RENAMED, parent + old.name(), path));
            }
            if (old.nestsLike(field)) {
                compare(new Schema(old.children()), new Schema(field.children()), path + ".", changes);
            } else if (!old.type().sql().equals(field.type().sql())) {
                changes.add(new SchemaChange(Kind.RETYPED, path, old.type() + " → " + field.type()));
            }
        }
        before.fields().stream()
                .filter(field -> after.indexOf(field) < 0)
                .forEach(field -> changes.add(new SchemaChange(
                        Kind.DROPPED, parent + field.name(), field.type().sql())));
    }

    /** As after a RESTORE to a version from before column mapping was removed. */
    private static boolean hasOtherPhysicalNames(List<Field> before, Schema after) {
        return before.stream()
                .anyMatch(old -> after.withId(old.id())
                        .filter(now -> !now.physicalName().equals(old.physicalName())
                                || hasOtherPhysicalNames(old.children(), new Schema(now.children())))
                        .isPresent());
    }

    private static List<String> partitionIds(TableDefinition table) {
        return table.partitionColumns().stream()
                .map(name -> table.schema().named(name).map(Field::id).orElse(name))
                .toList();
    }

    /** Whether files written before the change still read correctly, and under the same names, after it. */
    public boolean isAdditive() {
        return kind == Kind.ADDED || kind == Kind.REORDERED;
    }

    public String inWords() {
        return Text.of(kind.key, column, detail);
    }

    /** A short label for the timeline. */
    public String label() {
        return Text.of(kind.key + ".label");
    }
}
