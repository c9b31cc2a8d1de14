package app.tidemark.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of the paired or net view: a row before and after. An insert has no before, and a delete no after.
 *
 * @param changed the columns that differ, if it has both
 */
public record Change(
        ChangeOperation operation,
        long version,
        @Nullable ChangeRow before,
        @Nullable ChangeRow after,
        List<Field> changed)
        implements Line {

    /** The row after the change, or else the one before it. */
    public ChangeRow latest() {
        return requireNonNull(after == null ? before : after);
    }

    public boolean changed(Field column) {
        return changed.stream().anyMatch(field -> field.id().equals(column.id()));
    }

    public boolean reconstructed() {
        return (before != null && before.reconstructed()) || (after != null && after.reconstructed());
    }
}
