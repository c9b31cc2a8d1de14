package app.tidemark.changes.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Turns single values into cells: those that Parquet stores, and the partition values that the log holds as text. */
final class PrimitiveDecoders {
    private static final long JULIAN_EPOCH_DAY = 2_440_588;
    private static final long MICROS_A_DAY = 86_400_000_000L;

    private PrimitiveDecoders() {}

    /** How to read a column of a type from the way one file stores it. */
    static Function<ColumnReader, CellWriter> reader(ColumnType type, PrimitiveType stored) {
        LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal
                && type.name().equals("decimal")
                && decimal.getScale() == type.scale()
                && decimal.getPrecision() <= type.precision()) {
            return decimals(type.precision(), stored);
        }
        String form = meaning instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
                ? time.getUnit().name()
                : meaning instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation
                        ? "DAYS"
                        : meaning == null
                                        || meaning instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
                                        || (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation whole
                                                && whole.isSigned())
                                ? stored.getPrimitiveTypeName().name()
                                : meaning.toString();
        return switch (type.name() + " " + form) {
            case "boolean BOOLEAN" -> column -> ofBoolean(column.getBoolean());
            case "byte INT32" -> column -> ofByte((byte) column.getInteger());
            case "short INT32" -> column -> ofShort((short) column.getInteger());
            case "integer INT32", "date DAYS" -> column -> CellWriter.of(column.getInteger());
            case "long INT32" -> column -> CellWriter.of((long) column.getInteger());
            case "long INT64", "timestamp MICROS", "timestamp_ntz MICROS" -> column -> CellWriter.of(column.getLong());
            case "timestamp MILLIS", "timestamp_ntz MILLIS" ->
                column -> CellWriter.of(Math.multiplyExact(column.getLong(), 1_000));
            case "timestamp INT96" ->
                column -> ofInt96(column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
            case "float FLOAT" -> column -> ofFloat(column.getFloat());
            case "double DOUBLE" -> column -> ofDouble(column.getDouble());
            case "string BINARY", "binary BINARY" ->
                column -> CellWriter.of(column.getBinary().getBytesUnsafe());
            default -> throw new UnsupportedReadException(type.name() + " stored as " + form);
        };
    }

    private static Function<ColumnReader, CellWriter> decimals(int precision, PrimitiveType stored) {
        boolean small = precision <= ColumnType.LONG_DIGITS;
        return switch (stored.getPrimitiveTypeName()) {
            case INT32 ->
                column -> small
                        ? CellWriter.of((long) column.getInteger())
                        : CellWriter.ofDecimal(BigInteger.valueOf(column.getInteger()), precision);
            case INT64 ->
                column -> small
                        ? CellWriter.of(column.getLong())
                        : CellWriter.ofDecimal(BigInteger.valueOf(column.getLong()), precision);
            default ->
                column -> CellWriter.ofDecimal(new BigInteger(column.getBinary().getBytesUnsafe()), precision);
        };
    }

    /** Only the spellings that Delta's writers use. Spark's cast takes many more, each in its own way. */
    static CellWriter partitionValue(ColumnType type, String text) {
        if (text.isEmpty()) {
            throw new UnsupportedReadException("an empty partition value");
        }
        return switch (type.name()) {
            case "string" -> CellWriter.of(text.getBytes(UTF_8));
            case "boolean" -> ofBoolean(matching(text, "true|false").equals("true"));
            case "byte" -> ofByte(Byte.parseByte(matching(text, "-?\\d+")));
            case "short" -> ofShort(Short.parseShort(matching(text, "-?\\d+")));
            case "integer" -> CellWriter.of(Integer.parseInt(matching(text, "-?\\d+")));
            case "long" -> CellWriter.of(Long.parseLong(matching(text, "-?\\d+")));
            case "float" -> ofFloat(Float.parseFloat(text));
            case "double" -> ofDouble(Double.parseDouble(text));
            case "decimal" ->
                CellWriter.ofDecimal(
                        new BigDecimal(text)
                                .setScale(type.scale(), RoundingMode.UNNECESSARY)
                                .unscaledValue(),
                        type.precision());
            case "date" -> CellWriter.of(Math.toIntExact(LocalDate.parse(text).toEpochDay()));
            case "timestamp_ntz" ->
                of(LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC));
            case "timestamp" -> of(Instant.parse(text));
            default -> throw new UnsupportedReadException("a partition of type " + type.name());
        };
    }

    private static String matching(String text, String pattern) {
        if (!text.matches(pattern)) {
            throw new UnsupportedReadException("a partition value's spelling");
        }
        return text;
    }

    static CellWriter of(Instant time) {
        return CellWriter.of(
                Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1_000));
    }

    private static CellWriter ofInt96(ByteBuffer stored) {
        long nanos = stored.getLong();
        return CellWriter.of((stored.getInt() - JULIAN_EPOCH_DAY) * MICROS_A_DAY + nanos / 1_000);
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
