package app.tidemark.changes.direct;

import app.tidemark.engine.SparkValues;
import java.math.BigInteger;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;

/** A value that knows how to write itself into one of Spark's binary rows or arrays. */
interface CellWriter {
    void writeTo(UnsafeWriter out, int index);

    /** A null in the place of a value of so many bytes. */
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

    static CellWriter ofDecimal(BigInteger unscaled, int precision) {
        return precision <= SparkValues.LONG_DIGITS ? of(unscaled.longValueExact()) : of(unscaled.toByteArray());
    }
}
