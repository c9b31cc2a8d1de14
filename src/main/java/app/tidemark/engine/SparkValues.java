package app.tidemark.engine;

import app.tidemark.model.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Converts the cells of Spark's internal rows, without loss, to the types that {@link Value} lists. */
public final class SparkValues {
    /** A decimal with at most this many digits is stored as a long. */
    public static final int LONG_DIGITS = 18;

    private SparkValues() {}

    /** Reads cells of one type. */
    public interface CellReader {
        @Nullable
        Object read(SpecializedGetters row, int index);
    }

    public static CellReader readerOf(DataType type) {
        CellReader reader = type instanceof AtomicType ? atomic(type) : nested(type);
        return (row, i) -> row.isNullAt(i) ? null : reader.read(row, i);
    }

    private static CellReader atomic(DataType type) {
        if (type instanceof DecimalType decimal) {
            // Binary rows store a short decimal as a long, and reading that is faster than using Spark's Decimal.
            return (row, i) -> decimal.precision() <= LONG_DIGITS
                            && (row instanceof UnsafeRow || row instanceof UnsafeArrayData)
                    ? BigDecimal.valueOf(row.getLong(i), decimal.scale())
                    : row.getDecimal(i, decimal.precision(), decimal.scale()).toJavaBigDecimal();
        }
        if (type instanceof StringType) {
            return (row, i) -> row.getUTF8String(i).toString();
        }
        return switch (type.typeName()) {
            case "boolean" -> SpecializedGetters::getBoolean;
            case "byte" -> (row, i) -> (long) row.getByte(i);
            case "short" -> (row, i) -> (long) row.getShort(i);
            case "integer" -> (row, i) -> (long) row.getInt(i);
            case "long" -> SpecializedGetters::getLong;
            case "float" -> SpecializedGetters::getFloat;
            case "double" -> SpecializedGetters::getDouble;
            case "binary" -> (row, i) -> Value.Binary.of(row.getBinary(i).clone());
            case "date" -> (row, i) -> LocalDate.ofEpochDay(row.getInt(i));
            case "timestamp" -> (row, i) -> instant(row.getLong(i));
            case "timestamp_ntz" -> (row, i) -> LocalDateTime.ofInstant(instant(row.getLong(i)), ZoneOffset.UTC);
            case "variant" -> (row, i) -> new Value.Variant(row.getVariant(i).toJson(ZoneOffset.UTC));
            default -> (row, i) -> String.valueOf(CatalystTypeConverters.convertToScala(row.get(i, type), type));
        };
    }

    private static CellReader nested(DataType type) {
        if (type instanceof ArrayType array) {
            CellReader element = readerOf(array.elementType());
            return (row, i) -> list(row.getArray(i), element);
        }
        if (type instanceof MapType map) {
            CellReader key = readerOf(map.keyType());
            CellReader value = readerOf(map.valueType());
            return (row, i) -> {
                MapData data = row.getMap(i);
                return new Value.MapEntries(list(data.keyArray(), key), list(data.valueArray(), value));
            };
        }
        if (type instanceof StructType struct) {
            List<String> names = List.of(struct.fieldNames());
            List<CellReader> fields = Stream.of(struct.fields())
                    .map(field -> readerOf(field.dataType()))
                    .toList();
            return (row, i) -> {
                InternalRow nested = row.getStruct(i, fields.size());
                List<@Nullable Object> values = new ArrayList<>(fields.size());
                for (int f = 0; f < fields.size(); f++) {
                    values.add(fields.get(f).read(nested, f));
                }
                return new Value.Struct(names, values);
            };
        }
        return type instanceof UserDefinedType<?> defined ? readerOf(defined.sqlType()) : atomic(type);
    }

    private static List<@Nullable Object> list(ArrayData array, CellReader element) {
        List<@Nullable Object> values = new ArrayList<>(array.numElements());
        for (int i = 0; i < array.numElements(); i++) {
            values.add(element.read(array, i));
        }
        return values;
    }

    public static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    public static long micros(Instant time) {
        return Math.addExact(
                Math.multiplyExact(time.getEpochSecond(), 1_000_000L), time.get(ChronoField.MICRO_OF_SECOND));
    }
}
