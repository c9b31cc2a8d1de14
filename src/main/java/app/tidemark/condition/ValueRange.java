package app.tidemark.condition;

import org.jspecify.annotations.Nullable;

/**
 * What statistics say about a column's values in a file, a row group or a page. A NaN may lie outside the bounds, since
 * some writers leave NaN out of them.
 *
 * @param min no value is smaller; null if that is unknown
 * @param max no value is larger; null if that is unknown
 */
public record ValueRange(@Nullable Object min, @Nullable Object max, boolean mayHaveNulls, boolean mayHaveValues) {
    public static final ValueRange UNKNOWN = new ValueRange(null, null, true, true);

    /** The range of a column that has the same value in every row. */
    public static ValueRange of(@Nullable Object constant) {
        return new ValueRange(constant, constant, constant == null, constant != null);
    }

    /** @param nulls negative if the count is unknown */
    public static ValueRange of(@Nullable Object min, @Nullable Object max, long nulls, long rows) {
        return new ValueRange(min, max, nulls != 0, nulls <= 0 || nulls != rows);
    }

    /** Whether all of its values that are not null are known to be equal. */
    boolean isSingleValue() {
        return min != null && max != null && SqlOrder.compare(min, max) == 0;
    }
}
