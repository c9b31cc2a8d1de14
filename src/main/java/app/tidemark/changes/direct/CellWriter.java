package app.tidemark.changes.direct;

import app.tidemark.engine.SparkValues;
import java.math.BigInteger;
import java.time.Instant;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;

/** Writes one value into one of Spark's binary rows or arrays. */
interface CellWriter {
    void writeTo(UnsafeWriter out, int index);

    /** Writes a null in a slot of {@code width} bytes. */
    static CellWriter ofNull(int width) {
        return switch (width) {
            case 1 -> UnsafeWriter::setNull1Bytes;
            case 2 -> UnsafeWriter::setNull2Bytes;
            case 4 -> UnsafeWriter::setNull4Bytes;
            default -> UnsafeWriter::setNull8Bytes;
        };
    }

    static CellWriter of(int value) {
        return (out, index) -> out.write(index, value);
    }

    static CellWriter of(long value) {
        return (out, index) -> out.write(index, value);
    }

    static CellWriter of(byte[] value) {
        return (out, index) -> out.write(index, value);
    }

    static CellWriter of(Instant time) {
        return of(SparkValues.micros(time));
    }

    static CellWriter ofDecimal(BigInteger unscaled, int precision) {
        return precision <= SparkValues.LONG_DIGITS ? of(unscaled.longValueExact()) : of(unscaled.toByteArray());
    }
}
