package app.tidemark.changes.spark;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Builds Spark's internal rows from stored rows and plain values. */
public final class InternalValues {
    private InternalValues() {}

    /** A row's own columns, followed by some values. */
    public static InternalRow append(InternalRow row, List<?> values) {
        return new JoinedRow(row, toRow(values));
    }

    /** @param values each is null, a boxed primitive, a string, a list of those, or an internal row for a struct */
    public static InternalRow toRow(List<?> values) {
        return new GenericInternalRow(
                values.stream().map(InternalValues::toInternal).toArray());
    }

    private static @Nullable Object toInternal(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return new GenericArrayData(
                    items.stream().map(InternalValues::toInternal).toArray());
        }
        return value instanceof String text ? UTF8String.fromString(text) : value;
    }
}
