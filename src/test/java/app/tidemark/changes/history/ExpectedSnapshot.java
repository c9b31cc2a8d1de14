package app.tidemark.changes.history;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.Value;
import app.tidemark.testing.TestTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A table at one version as Delta's own reader gives it, which is the oracle. Each column and nested field carries a comment such as
 * "c7" for its whole life, so the oracle knows a column without any of Tidemark's rules for that.
 */
record ExpectedSnapshot(StructType schema, List<Map<String, Object>> rows) {
    static final ExpectedSnapshot NONE = new ExpectedSnapshot(new StructType(), List.of());

    static ExpectedSnapshot of(TestTable table, long version) {
        Dataset<Row> rows = table.query("SELECT * FROM $T VERSION AS OF " + version);
        return new ExpectedSnapshot(
                rows.schema(),
                rows.collectAsList().stream()
                        .map(row -> byComment(row, rows.schema()))
                        .toList());
    }

    static String commentOf(StructField field) {
        return field.getComment().get();
    }

    /** The comments of every column and nested field. */
    Set<String> comments() {
        Set<String> all = new HashSet<>();
        forEachField(schema, "", (path, field) -> all.add(commentOf(field)));
        return all;
    }

    /** With each field's path as ALTER TABLE spells it. */
    static void forEachField(DataType type, String prefix, BiConsumer<String, StructField> visit) {
        if (type instanceof StructType struct) {
            for (StructField field : struct.fields()) {
                visit.accept(prefix + field.name(), field);
                forEachField(field.dataType(), prefix + field.name() + ".", visit);
            }
        } else if (type instanceof ArrayType array) {
            forEachField(array.elementType(), prefix + "element.", visit);
        } else if (type instanceof MapType map) {
            forEachField(map.valueType(), prefix + "value.", visit);
        }
    }

    /** Whether one of Tidemark's rows has just these names and types. */
    boolean describes(ChangeRow row) {
        return row.schema().fields().stream()
                .map(field -> field.name() + ":" + field.type())
                .collect(joining(",", "struct<", ">"))
                .equals(schema.catalogString());
    }

    Map<String, Object> byComment(ChangeRow row) {
        return byComment(new Value.Struct(row.schema().names(), row.values()), schema);
    }

    private static Map<String, Object> byComment(Object struct, StructType type) {
        Map<String, Object> cells = new TreeMap<>();
        for (StructField field : type.fields()) {
            Object value = struct instanceof Value.Struct ours
                    ? ours.values().get(ours.names().indexOf(field.name()))
                    : ((Row) struct).getAs(field.name());
            if (value != null) {
                cells.put(commentOf(field), plain(value, field.dataType()));
            }
        }
        return cells;
    }

    private static Object plain(Object value, DataType type) {
        if (value == null) {
            return "null";
        } else if (type instanceof StructType struct) {
            return byComment(value, struct);
        } else if (type instanceof ArrayType array) {
            List<?> items =
                    value instanceof List<?> ours ? ours : CollectionConverters.asJava((scala.collection.Seq<?>) value);
            return items.stream().map(item -> plain(item, array.elementType())).toList();
        } else if (type instanceof MapType map) {
            // Each map has one entry.
            Object only = value instanceof Value.MapEntries ours
                    ? ours.values().get(0)
                    : ((scala.collection.Map<?, ?>) value).values().head();
            return List.of(plain(only, map.valueType()));
        }
        return value.toString();
    }

    /** A row as text, with only some of its columns and nested fields. */
    static String text(Object value, Set<String> comments) {
        if (value instanceof Map<?, ?> cells) {
            return cells.entrySet().stream()
                    .filter(cell -> comments.contains(cell.getKey()))
                    .map(cell -> cell.getKey() + "=" + text(cell.getValue(), comments))
                    .collect(joining(" ", "{", "}"));
        }
        return value instanceof List<?> items
                ? items.stream().map(item -> text(item, comments)).toList().toString()
                : value.toString();
    }

    List<String> texts(Set<String> comments) {
        return rows.stream().map(row -> text(row, comments)).toList();
    }

    /** The path of each column and nested field that another snapshot has under the same name, by its comment. */
    Map<String, String> pathsSharedWith(ExpectedSnapshot other) {
        Set<String> names = new HashSet<>();
        forEachField(other.schema, "", (path, field) -> names.add(path));
        Map<String, String> paths = new HashMap<>();
        forEachField(schema, "", (path, field) -> paths.put(commentOf(field), path));
        paths.values().retainAll(names);
        return paths;
    }

    /** A row with only some of its columns and nested fields, under their paths. */
    static Object byPath(Object value, Map<String, String> paths) {
        if (value instanceof Map<?, ?> cells) {
            return cells.entrySet().stream()
                    .filter(cell -> paths.containsKey(cell.getKey()))
                    .collect(
                            Collectors.toMap(cell -> paths.get(cell.getKey()), cell -> byPath(cell.getValue(), paths)));
        }
        return value instanceof List<?> items
                ? items.stream().map(item -> byPath(item, paths)).toList()
                : value;
    }
}
