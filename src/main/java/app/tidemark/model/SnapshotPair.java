package app.tidemark.model;

import app.tidemark.i18n.Text;
import app.tidemark.storage.TableRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Two snapshots to compare, of one table or of two. Their columns are matched by name, so each column here has its name in lower
 * case for an id.
 */
public record SnapshotPair(Snapshot older, Snapshot newer) {
    /** A table at one version. */
    public record Snapshot(Timeline timeline, long version) {
        public Snapshot {
            timeline.definitionAt(version);
        }

        public static Snapshot of(Timeline timeline, VersionSpec spec) {
            return new Snapshot(
                    timeline,
                    VersionResolver.end(spec.equals(VersionSpec.LATEST) ? timeline.requireIntact() : timeline, spec));
        }

        public TableDefinition definition() {
            TableDefinition table = timeline.definitionAt(version);
            return table.withSchema(new Schema(withNamesForIds(table.schema().fields())));
        }

        private Schema schema() {
            return definition().schema();
        }
    }

    public static String idOf(Field column) {
        return column.name().toLowerCase(Locale.ROOT);
    }

    private static List<Field> withNamesForIds(List<Field> fields) {
        return fields.stream()
                .map(field ->
                        field.children().isEmpty() ? field : field.withChildren(withNamesForIds(field.children())))
                .map(field -> field.withId(idOf(field)))
                .toList();
    }

    /** The columns of both sides. */
    public Schema columns() {
        return Schema.union(List.of(older.schema(), newer.schema()));
    }

    /** The columns and nested fields that both sides have. */
    public Schema commonColumns() {
        return new Schema(common(older.schema().fields(), newer.schema().fields()));
    }

    private static List<Field> common(List<Field> older, List<Field> newer) {
        Schema others = new Schema(older);
        return newer.stream()
                .flatMap(field -> others.withId(field.id()).stream()
                        .map(other -> other.nestsLike(field)
                                ? field.withChildren(common(other.children(), field.children()))
                                : field))
                .toList();
    }

    /** The ids of the columns that only one side has. */
    public List<String> unmatchedColumns() {
        return columns().without(commonColumns().ids()).ids();
    }

    /** Whether a file gives both sides the same values. It may not, if a column was dropped and added again. */
    public boolean readsFilesAlike() {
        return isStoredAlike(older.schema().fields(), newer.schema().fields());
    }

    private static boolean isStoredAlike(List<Field> older, List<Field> newer) {
        Schema others = new Schema(older);
        return newer.stream()
                .allMatch(field -> others.withId(field.id()).stream()
                        .allMatch(other -> other.physicalName().equals(field.physicalName())
                                && other.parquetId() == field.parquetId()
                                && isStoredAlike(other.children(), field.children())));
    }

    /** A sentence for each column or nested field that is not ignored, and that one side lacks or has with another type. */
    public List<String> columnDifferences(Set<String> ignored) {
        return mismatches(ignored).stream().map(this::describe).toList();
    }

    /** Whether one side lacks a column or a nested field that is not ignored. */
    public boolean lacksColumns(Set<String> ignored) {
        return mismatches(ignored).stream().anyMatch(found -> found.older.isEmpty() || found.newer.isEmpty());
    }

    /** The common columns in which the same value is certain to compare as equal, and which can therefore be a key. */
    public List<Field> comparableColumns() {
        Schema before = older.schema();
        Schema after = newer.schema();
        return commonColumns().fields().stream()
                .filter(column -> {
                    List<Mismatch> found = new ArrayList<>();
                    collect(
                            "",
                            new Schema(before.withStoredIds(List.of(column.id()))),
                            new Schema(after.withStoredIds(List.of(column.id()))),
                            found);
                    return found.stream().allMatch(Mismatch::isHarmless);
                })
                .toList();
    }

    private record Mismatch(String path, Optional<ColumnType> older, Optional<ColumnType> newer) {
        /** Whole numbers and decimals compare by value. */
        boolean isHarmless() {
            return Stream.of(older, newer)
                    .allMatch(side -> side.filter(type -> type.isNumber() && !type.isFloating())
                            .isPresent());
        }
    }

    private List<Mismatch> mismatches(Set<String> ignored) {
        List<Mismatch> found = new ArrayList<>();
        collect("", older.schema().without(ignored), newer.schema().without(ignored), found);
        return found;
    }

    private static void collect(String prefix, Schema before, Schema after, List<Mismatch> found) {
        for (Field column : Schema.union(List.of(before, after)).fields()) {
            Optional<Field> one = before.withId(column.id());
            Optional<Field> other = after.withId(column.id());
            String path = prefix + column.name();
            if (one.isPresent() && other.isPresent() && one.get().nestsLike(other.get())) {
                collect(
                        path + ".",
                        new Schema(one.get().children()),
                        new Schema(other.get().children()),
                        found);
            } else if (!one.map(field -> field.type().sql())
                    .equals(other.map(field -> field.type().sql()))) {
                found.add(new Mismatch(path, one.map(Field::type), other.map(Field::type)));
            }
        }
    }

    private String describe(Mismatch found) {
        if (found.older.isEmpty() || found.newer.isEmpty()) {
            return Text.of("diff.onlyIn", found.path, nameOf(found.older.isEmpty() ? newer : older));
        }
        return Text.of(
                found.isHarmless() ? "diff.types" : "diff.unlikeTypes",
                found.path,
                Text.of("diff.typeIn", found.older.get(), nameOf(older)),
                Text.of("diff.typeIn", found.newer.get(), nameOf(newer)));
    }

    public boolean isOfOneTable() {
        return older.timeline.location().equals(newer.timeline.location());
    }

    /** "version 3" within one table, and "orders at version 3" between two. */
    public String nameOf(Snapshot side) {
        String version = VersionRange.of(side.version).inWords();
        TableRef table = side.timeline.location();
        boolean sameName = older.timeline
                .location()
                .name()
                .equals(newer.timeline.location().name());
        return isOfOneTable() ? version : Text.of("diff.side", sameName ? table.toString() : table.name(), version);
    }

    public String inWords() {
        return Text.of("diff.between", nameOf(older), nameOf(newer));
    }

    /** Says what was compared, and what was found. */
    public String outcome(ChangeCounts counts, ChangeFilter filter) {
        String none = filter.narrows() ? "diff.noneMatch" : "diff.none";
        return Text.of("diff.outcome", inWords(), counts.changes() == 0 ? Text.of(none) : counts.inWords());
    }

    /** What the inserts, updates and deletes of a comparison mean. */
    public List<String> explain(ChangeCounts counts) {
        return Stream.of(
                        counts.deletes() == 0 ? "" : Text.of("diff.rowsOnlyIn", counts.deletes(), nameOf(older)),
                        counts.inserts() == 0 ? "" : Text.of("diff.rowsOnlyIn", counts.inserts(), nameOf(newer)),
                        counts.updates() == 0 ? "" : Text.of("diff.rowsDiffer", counts.updates()))
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }
}
