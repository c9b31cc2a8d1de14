package app.tidemark.changes.direct;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.parquet.UnsupportedReadException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeArrayWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;
import org.apache.spark.unsafe.Platform;

/**
 * Assembles a row group's nested values. Parquet stores each leaf of a nested type by itself, with a definition level
 * that says how much of its path is not null, and a repetition level that says which list it continues.
 */
record RecordAssembler(Function<String[], LeafReader> open) {

    /** Reads one value after another. */
    record Column(Supplier<CellWriter> next, List<LeafReader> leaves) {
        static final Column NULL = constant(CellWriter.ofNull(Long.BYTES));

        static Column constant(CellWriter cell) {
            return new Column(() -> cell, List.of());
        }
    }

    /** A field's path in the file's schema, and its maximum definition and repetition levels. */
    record Level(List<String> path, int definition, int repetition) {
        static final Level ROOT = new Level(List.of(), 0, 0);

        Level of(Type field) {
            List<String> childPath = new ArrayList<>(path);
            childPath.add(field.getName());
            return new Level(
                    childPath,
                    definition + (field.isRepetition(Type.Repetition.REQUIRED) ? 0 : 1),
                    repetition + (field.isRepetition(Type.Repetition.REPEATED) ? 1 : 0));
        }
    }

    /** A field of a struct, or of the row. One that the file lacks was added later, and is null. */
    Column field(Field wanted, GroupType parent, Level level) {
        return find(wanted, parent)
                .map(stored -> column(wanted.type(), stored, level))
                .orElse(Column.NULL);
    }

    /** The file's own field for one of the table's. */
    static Optional<Type> find(Field wanted, GroupType parent) {
        List<Type> found = parent.getFields().stream()
                .filter(field -> wanted.parquetId() == Field.NO_PARQUET_ID
                        ? field.getName().equalsIgnoreCase(wanted.physicalName())
                        : field.getId() != null && field.getId().intValue() == wanted.parquetId())
                .toList();
        if (found.size() > 1
                || (found.isEmpty()
                        && wanted.parquetId() != Field.NO_PARQUET_ID
                        && parent.getFields().stream().allMatch(field -> field.getId() == null))) {
            throw new UnsupportedReadException("which field is " + wanted.name());
        }
        return found.stream().findFirst();
    }

    private Column column(ColumnType type, Type stored, Level parent) {
        Level level = parent.of(stored);
        if (stored.isRepetition(Type.Repetition.REPEATED)
                || stored.isPrimitive() != type.children().isEmpty()) {
            throw new UnsupportedReadException("the form of " + stored.getName());
        }
        if (stored.isPrimitive()) {
            return leaf(type, stored, level);
        }
        Column group = type.kind() == ColumnType.Kind.STRUCT
                ? struct(type, stored.asGroupType(), level)
                : collection(type, stored.asGroupType(), level);
        CellWriter nullCell = CellWriter.ofNull(Long.BYTES);
        return new Column(
                () -> isAbsent(group.leaves(), level) ? nullCell : group.next().get(), group.leaves());
    }

    private Column leaf(ColumnType type, Type stored, Level level) {
        Function<ParquetValue, CellWriter> value = PrimitiveDecoders.reader(type, stored.asPrimitiveType());
        LeafReader reader = open.apply(level.path().toArray(String[]::new));
        CellWriter nullCell = CellWriter.ofNull(widthOf(type));
        int defined = level.definition();
        return new Column(
                () -> {
                    CellWriter cell = reader.getCurrentDefinitionLevel() < defined ? nullCell : value.apply(reader);
                    reader.consume();
                    return cell;
                },
                List.of(reader));
    }

    /** Whether the value is null or empty. If so, this also consumes the one entry that each leaf has for it. */
    private static boolean isAbsent(List<LeafReader> leaves, Level level) {
        boolean absent = leaves.get(0).getCurrentDefinitionLevel() < level.definition();
        if (absent) {
            leaves.forEach(LeafReader::consume);
        }
        return absent;
    }

    private static List<LeafReader> leavesOf(List<Column> columns) {
        List<LeafReader> leaves =
                columns.stream().flatMap(column -> column.leaves().stream()).toList();
        if (leaves.isEmpty()) {
            throw new UnsupportedReadException("a struct with none of its fields");
        }
        return leaves;
    }

    private Column struct(ColumnType type, GroupType stored, Level level) {
        if (stored.getLogicalTypeAnnotation() != null) {
            throw new UnsupportedReadException("the form of " + stored.getName());
        }
        List<Column> fields = type.children().stream()
                .map(wanted -> field(wanted, stored, level))
                .toList();
        return new Column(
                () -> {
                    CellWriter[] cells = new CellWriter[fields.size()];
                    Arrays.setAll(cells, i -> fields.get(i).next().get());
                    return nested(out -> {
                        UnsafeRowWriter row = new UnsafeRowWriter(out, cells.length);
                        row.resetRowWriter();
                        for (int i = 0; i < cells.length; i++) {
                            cells[i].writeTo(row, i);
                        }
                    });
                },
                leavesOf(fields));
    }

    /** A list or a map in the standard form, of three levels. */
    private Column collection(ColumnType type, GroupType stored, Level level) {
        boolean map = type.kind() == ColumnType.Kind.MAP;
        Type entries = stored.getType(0);
        if (!(map ? LogicalTypeAnnotation.mapType() : LogicalTypeAnnotation.listType())
                        .equals(stored.getLogicalTypeAnnotation())
                || entries.isPrimitive()
                || !entries.isRepetition(Type.Repetition.REPEATED)
                || entries.asGroupType().getFieldCount() != type.children().size()
                || !entries.getName().matches("list|key_value|entries")) {
            throw new UnsupportedReadException("the form of " + stored.getName());
        }
        Level inside = level.of(entries);
        List<Column> children = IntStream.range(0, type.children().size())
                .mapToObj(i -> column(
                        type.children().get(i).type(), entries.asGroupType().getType(i), inside))
                .toList();
        List<LeafReader> leaves = leavesOf(children);
        return new Column(
                () -> {
                    List<CellWriter> first = new ArrayList<>();
                    List<CellWriter> second = new ArrayList<>();
                    for (boolean more = !isAbsent(leaves, inside);
                            more;
                            more = leaves.get(0).getCurrentRepetitionLevel() == inside.repetition()) {
                        first.add(children.get(0).next().get());
                        if (map) {
                            second.add(children.get(1).next().get());
                        }
                    }
                    return nested(out -> {
                        if (map) {
                            writeMap(out, first, second, type);
                        } else {
                            writeArray(out, first, type.children().get(0).type());
                        }
                    });
                },
                leaves);
    }

    private static CellWriter nested(Consumer<UnsafeWriter> content) {
        return (out, index) -> {
            int start = out.cursor();
            content.accept(out);
            out.setOffsetAndSizeFromPreviousCursor(index, start);
        };
    }

    private static void writeArray(UnsafeWriter out, List<CellWriter> cells, ColumnType element) {
        UnsafeArrayWriter array = new UnsafeArrayWriter(out, widthOf(element));
        array.initialize(cells.size());
        for (int i = 0; i < cells.size(); i++) {
            cells.get(i).writeTo(array, i);
        }
    }

    /** Layout: the key array's size in bytes, the key array, the value array. */
    private static void writeMap(UnsafeWriter out, List<CellWriter> keys, List<CellWriter> values, ColumnType type) {
        out.grow(Long.BYTES);
        out.increaseCursor(Long.BYTES);
        int start = out.cursor();
        writeArray(out, keys, type.children().get(0).type());
        Platform.putLong(out.getBuffer(), (long) start - Long.BYTES, (long) out.cursor() - start);
        writeArray(out, values, type.children().get(1).type());
    }

    /** The bytes that a value takes in one of Spark's arrays. */
    private static int widthOf(ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN, BYTE -> 1;
            case SHORT -> 2;
            case INTEGER, FLOAT, DATE -> 4;
            default -> 8;
        };
    }
}
