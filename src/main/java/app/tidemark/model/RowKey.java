package app.tidemark.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values by which one row is known.
 *
 * @param values one for each column
 */
public record RowKey(List<Field> columns, List<@Nullable Object> values) {
    private static final int VALUE_LIMIT = 80;

    public static RowKey of(ChangeRow row, List<Field> columns) {
        List<@Nullable Object> values = new ArrayList<>();
        columns.forEach(column -> values.add(row.get(column)));
        return new RowKey(columns, values);
    }

    /** "id = 7, region = north". */
    public String inWords(ValueFormatter text) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).name() + " = " + text.formatTruncated(VALUE_LIMIT, values.get(i)))
                .collect(joining(", "));
    }
}
