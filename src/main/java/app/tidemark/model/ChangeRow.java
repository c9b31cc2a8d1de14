package app.tidemark.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the change feed.
 *
 * @param schema the table's columns at the row's version
 * @param values one for each column, of the types that {@link Value} lists
 * @param reconstructed whether it was worked out from data files, because the feed was off
 */
public record ChangeRow(
        ChangeType kind,
        long version,
        Instant timestamp,
        Schema schema,
        List<@Nullable Object> values,
        boolean reconstructed)
        implements Line {
    public static final String CHANGE_TYPE = "_change_type";
    public static final String COMMIT_VERSION = "_commit_version";
    public static final String COMMIT_TIMESTAMP = "_commit_timestamp";
    public static final List<String> FEED_COLUMNS = List.of(CHANGE_TYPE, COMMIT_VERSION, COMMIT_TIMESTAMP);

    public boolean has(Field column) {
        return schema.indexOf(column) >= 0;
    }

    /** The value in a column, whatever that was called at this version; null if the column didn't exist. */
    public @Nullable Object get(Field column) {
        int index = schema.indexOf(column);
        return index < 0 ? null : values.get(index);
    }
}
