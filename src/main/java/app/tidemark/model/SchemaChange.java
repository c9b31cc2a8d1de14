package app.tidemark.model;

import java.util.ArrayList;
import java.util.List;

/** One way in which a commit changed the table's columns. */
public record SchemaChange(Kind kind, String column, String detail) {
    public enum Kind {
        ADDED("schema.added"),
        DROPPED("schema.dropped"),
        RENAMED("schema.renamed"),
        RETYPED("schema.retyped"),
        REORDERED("schema.reordered"),
        REPARTITIONED("schema.repartitioned");

        private final String key;

        Kind(String key) {
            this.key = key;
        }
    }

    public static List<SchemaChange> between(TableDefinition before, TableDefinition after) {
        List<SchemaChange> changes = new ArrayList<>();
        for (Field field : after.schema().fields()) {
            int index = before.schema().indexOf(field);
            if (index < 0) {
                changes.add(new SchemaChange(Kind.ADDED, field.name(), field.type()));
                continue;
            }
            Field old = before.schema().fields().get(index);
            if (!old.name().equals(field.name())) {
                changes.add(new SchemaChange(Kind.RENAMED, old.name(), field.name()));
            }
            if (!old.type().equals(field.type())) {
                changes.add(new SchemaChange(Kind.RETYPED, field.name(), old.type() + " → " + field.type()));
            }
        }
        before.schema().fields().stream()
                .filter(field -> after.schema().indexOf(field) < 0)
                .forEach(field -> changes.add(new SchemaChange(Kind.DROPPED, field.name(), field.type())));
        if (changes.isEmpty() && !before.schema().equals(after.schema())) {
            changes.add(new SchemaChange(Kind.REORDERED, "", ""));
        }
        if (!partitionIds(before).equals(partitionIds(after))) {
            changes.add(
                    new SchemaChange(Kind.REPARTITIONED, "", "(" + String.join(", ", after.partitionColumns()) + ")"));
        }
        return List.copyOf(changes);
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

    /** Two words for the timeline. */
    public String label() {
        return Text.of(kind.key + ".label");
    }
}
