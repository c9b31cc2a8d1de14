package app.tidemark.changes.store;

import app.tidemark.engine.SparkValues;
import app.tidemark.model.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** How the rows of one schema are stored: as Spark's binary rows, with the three feed columns last. */
public final class RowLayout implements Serializable {
    private static final long serialVersionUID = 1;
    private final Schema schema;
    private final StructType sparkType;
    private final transient List<SparkValues.CellReader> readers;
    private final transient List<Boolean> fixedLength;
    private final int hash;

    RowLayout(Schema schema, StructType sparkType) {
        this.schema = schema;
        this.sparkType = sparkType;
        this.hash = schema.hashCode();
        this.readers = Stream.of(sparkType.fields())
                .map(field -> SparkValues.readerOf(field.dataType()))
                .toList();
        this.fixedLength = Stream.of(sparkType.fields())
                .map(field -> fitsOneWord(field.dataType()))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof RowLayout layout
                        && schema.equals(layout.schema)
                        && sparkType.equals(layout.sparkType));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** {@code UnsafeRow.isFixedLength} loads all of Spark's settings, which takes longer than a small read. */
    private static boolean fitsOneWord(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.precision() <= SparkValues.LONG_DIGITS;
        }
        if (type instanceof NumericType
                || type instanceof BooleanType
                || type instanceof DateType
                || type instanceof TimestampType
                || type instanceof TimestampNTZType) {
            return true;
        }
        boolean varying = type instanceof StringType
                || type instanceof BinaryType
                || type instanceof ArrayType
                || type instanceof MapType
                || type instanceof StructType;
        return !varying && UnsafeRow.isFixedLength(type);
    }

    public Schema schema() {
        return schema;
    }

    public StructType sparkType() {
        return sparkType;
    }

    boolean isFixedLength(int index) {
        return fixedLength.get(index);
    }

    @Nullable
    Object cell(UnsafeRow row, int index) {
        return readers.get(index).read(row, index);
    }

    /** The readers can't be serialized, so an executor builds its own. */
    private Object readResolve() {
        return new RowLayout(schema, sparkType);
    }
}
