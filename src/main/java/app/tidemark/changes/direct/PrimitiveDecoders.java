package app.tidemark.changes.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.ColumnType;
import app.tidemark.parquet.UnsupportedReadException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Decodes primitive values from Parquet, and partition values from their text in the log. */
final class PrimitiveDecoders {
    private static final long JULIAN_EPOCH_DAY = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private PrimitiveDecoders() {}

    /** Returns the decoder for a column's type, given how one file stores it. */
    static Function<ParquetValue, CellWriter> reader(ColumnType type, PrimitiveType stored) {
        LogicalTypeAnnotation annotation = stored.getLogicalTypeAnnotation();
        if (annotation instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
                && type.kind() == ColumnType.Kind.DECIMAL
                && decimal.getScale() == type.scale()) {
            return decimal.getPrecision() <= type.precision()
                    ? decimals(type.precision(), stored)
                    : narrowedDecimals(type.precision(), stored);
        }
        String form = storedForm(annotation, stored);
        return switch (type.kind() + " " + form) {
            case "BOOLEAN BOOLEAN" -> column -> ofBoolean(column.getBoolean());
            case "BYTE INT32" -> column -> ofByte((byte) column.getInteger());
            case "SHORT INT32" -> column -> ofShort((short) column.getInteger());
            case "INTEGER INT32", "DATE DAYS" -> column -> CellWriter.of(column.getInteger());
            case "LONG INT32" -> column -> CellWriter.of((long) column.getInteger());
            case "LONG INT64", "TIMESTAMP MICROS", "TIMESTAMP_NTZ MICROS" -> column -> CellWriter.of(column.getLong());
            case "TIMESTAMP MILLIS", "TIMESTAMP_NTZ MILLIS" ->
                column -> CellWriter.of(Math.multiplyExact(column.getLong(), 1_000));
            case "TIMESTAMP INT96" ->
                column -> ofInt96(column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
            case "FLOAT FLOAT" -> column -> ofFloat(column.getFloat());
            case "DOUBLE DOUBLE" -> column -> ofDouble(column.getDouble());
            case "STRING BINARY", "BINARY BINARY" ->
                column -> CellWriter.of(column.getBinary().getBytesUnsafe());
            default -> throw new UnsupportedReadException(type + " stored as " + form);
        };
    }

    private static String storedForm(@Nullable LogicalTypeAnnotation annotation, PrimitiveType stored) {
        if (annotation instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
            return time.getUnit().name();
        }
        if (annotation == null
                || annotation instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
                || (annotation instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer
                        && integer.isSigned())) {
            return stored.getPrimitiveTypeName().name();
        }
        return annotation instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation ? "DAYS" : annotation.toString();
    }

    private static Function<ParquetValue, CellWriter> decimals(int precision, PrimitiveType stored) {
        LongFunction<CellWriter> ofUnscaled = precision <= SparkValues.LONG_DIGITS
                ? CellWriter::of
                : value -> CellWriter.ofDecimal(BigInteger.valueOf(value), precision);
        return switch (stored.getPrimitiveTypeName()) {
            case INT32 -> column -> ofUnscaled.apply(column.getInteger());
            case INT64 -> column -> ofUnscaled.apply(column.getLong());
            default ->
                column -> CellWriter.ofDecimal(new BigInteger(column.getBinary().getBytesUnsafe()), precision);
        };
    }

    /** delta-rs writes the change file of an UPDATE in the type of its expression, which may have more digits than the column. */
    private static Function<ParquetValue, CellWriter> narrowedDecimals(int precision, PrimitiveType stored) {
        BigInteger limit = BigInteger.TEN.pow(precision);
        return column -> {
            BigInteger unscaled = switch (stored.getPrimitiveTypeName()) {
                case INT32 -> BigInteger.valueOf(column.getInteger());
                case INT64 -> BigInteger.valueOf(column.getLong());
                default -> new BigInteger(column.getBinary().getBytesUnsafe());
            };
            if (unscaled.abs().compareTo(limit) >= 0) {
                throw new UnsupportedReadException("a decimal with more digits than its column");
            }
            return CellWriter.ofDecimal(unscaled, precision);
        };
    }

    /** Accepts only the formats that Delta's writers use. Spark's cast accepts many more. */
    static CellWriter partitionValue(ColumnType type, String text) {
        if (text.isEmpty()) {
            throw new UnsupportedReadException("an empty partition value");
        }
        return switch (type.kind()) {
            case STRING -> CellWriter.of(text.getBytes(UTF_8));
            case BOOLEAN -> ofBoolean(matching(text, "true|false").equals("true"));
            case BYTE -> ofByte(Byte.parseByte(matching(text, "-?\\d+")));
            case SHORT -> ofShort(Short.parseShort(matching(text, "-?\\d+")));
            case INTEGER -> CellWriter.of(Integer.parseInt(matching(text, "-?\\d+")));
            case LONG -> CellWriter.of(Long.parseLong(matching(text, "-?\\d+")));
            case FLOAT -> ofFloat(Float.parseFloat(text));
            case DOUBLE -> ofDouble(Double.parseDouble(text));
            case DECIMAL -> {
                BigDecimal number = new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
                yield CellWriter.ofDecimal(number.unscaledValue(), type.precision());
            }
            case DATE -> CellWriter.of(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
            case TIMESTAMP_NTZ ->
                CellWriter.of(LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC));
            case TIMESTAMP -> CellWriter.of(Instant.parse(text));
            default -> throw new UnsupportedReadException("a partition of type " + type);
        };
    }

    private static String matching(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw new UnsupportedReadException("a partition value's spelling");
        }
        return text;
    }

    private static CellWriter ofInt96(ByteBuffer stored) {
        long nanos = stored.getLong();
        return CellWriter.of((stored.getInt() - JULIAN_EPOCH_DAY) * MICROS_PER_DAY + nanos / 1_000);
    }

    private static CellWriter ofBoolean(boolean value) {
        return (out, index) -> out.write(index, value);
    }

    private static CellWriter ofByte(byte value) {
        return (out, index) -> out.write(index, value);
    }

    private static CellWriter ofShort(short value) {
        return (out, index) -> out.write(index, value);
    }

    private static CellWriter ofFloat(float value) {
        return (out, index) -> out.write(index, value);
    }

    private static CellWriter ofDouble(double value) {
        return (out, index) -> out.write(index, value);
    }
}
