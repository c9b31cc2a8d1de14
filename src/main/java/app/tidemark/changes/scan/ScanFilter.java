package app.tidemark.changes.scan;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows that have given values in given columns. A reader applies it before the rows are stored. */
public record ScanFilter(List<Equality> conditions) {
    public static final ScanFilter NONE = new ScanFilter(List.of());

    /** As SQL's {@code <=>}: a null matches a null. */
    public record Equality(Field column, @Nullable Object value) {}

    /** The conditions that apply to a schema, each with that schema's own column. The others pass every row. */
    public List<Equality> boundTo(Schema schema) {
        List<Equality> bound = new ArrayList<>();
        for (Equality condition : conditions) {
            schema.withId(condition.column().id())
                    .filter(own -> areComparable(own.type(), condition.column().type()))
                    .ifPresent(own -> bound.add(new Equality(own, condition.value())));
        }
        return bound;
    }

    private static boolean areComparable(ColumnType one, ColumnType other) {
        return one.sql().equals(other.sql()) || (one.isNumber() && other.isNumber());
    }
}
