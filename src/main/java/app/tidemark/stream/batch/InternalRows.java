package app.tidemark.stream.batch;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.ChangeRow;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Converts values to and from Spark's internal rows, so that no other class of the tail needs Spark's internals. */
public final class InternalRows {
    private InternalRows() {}

    /** Reads the first {@code columns} values of rows of a type, as a {@link ChangeRow} holds them. */
    public static Function<Row, List<@Nullable Object>> valueReader(StructType type, int columns) {
        Function1<Object, Object> toInternal = CatalystTypeConverters.createToCatalystConverter(type);
        List<SparkValues.CellReader> readers = Stream.of(type.fields())
                .map(field -> SparkValues.readerOf(field.dataType()))
                .toList();
        return row -> {
            InternalRow cells = (InternalRow) toInternal.apply(row);
            List<@Nullable Object> values = new ArrayList<>();
            for (int i = 0; i < columns; i++) {
                values.add(readers.get(i).read(cells, i));
            }
            return values;
        };
    }

    /** Encodes a list of values as a binary row. A string is first parsed as the type of its column. */
    public static Function<List<@Nullable Object>, byte[]> encoder(StructType type) {
        UnsafeProjection toBinary = UnsafeProjection.create(type);
        return values -> {
            List<@Nullable Object> cells = new ArrayList<>(values);
            for (int i = 0; i < cells.size(); i++) {
                if (cells.get(i) instanceof String text) {
                    cells.set(i, parse(text, type.fields()[i].dataType()));
                }
            }
            return toBinary.apply(new GenericInternalRow(cells.toArray())).getBytes();
        };
    }

    private static Object parse(String text, DataType type) {
        if (type instanceof DecimalType decimal) {
            return Decimal.apply(new BigDecimal(text), decimal.precision(), decimal.scale());
        }
        return switch (type.typeName()) {
            case "boolean" -> Boolean.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "integer" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "binary" -> Base64.getDecoder().decode(text);
            case "date" -> Math.toIntExact(LocalDate.parse(text).toEpochDay());
            case "timestamp" -> SparkValues.micros(OffsetDateTime.parse(text).toInstant());
            case "timestamp_ntz" -> SparkValues.micros(LocalDateTime.parse(text).toInstant(ZoneOffset.UTC));
            default -> UTF8String.fromString(text);
        };
    }
}
