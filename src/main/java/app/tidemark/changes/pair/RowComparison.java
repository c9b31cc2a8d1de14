package app.tidemark.changes.pair;

import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares two versions of a row, column by column. */
public final class RowComparison {
    private RowComparison() {}

    /** The columns of {@code after} whose values differ. A column that {@code before} lacks was null in it. */
    public static List<Field> changedColumns(StoredRow before, StoredRow after) {
        boolean sameLayout = before.layout().equals(after.layout());
        List<Field> changed = new ArrayList<>();
        List<Field> fields = after.schema().fields();
        for (int i = 0; i < fields.size(); i++) {
            if (!(sameLayout && before.hasSameBytes(after, i))
                    && !valuesEqual(before.getAs(fields.get(i)), after.get(i))) {
                changed.add(fields.get(i));
            }
        }
        return changed;
    }

    public static boolean equalIn(StoredRow one, StoredRow other, List<Field> columns) {
        return columns.stream().allMatch(column -> valuesEqual(one.getAs(column), other.getAs(column)));
    }

    public static boolean valuesEqual(@Nullable Object one, @Nullable Object other) {
        return Objects.equals(one, other) || Fingerprint.of(one).equals(Fingerprint.of(other));
    }
}
