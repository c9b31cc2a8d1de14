package app.tidemark.changes.pair;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A change whose rows have been loaded from the store but not yet decoded. */
public record StoredChange(
        ViewKind view,
        ChangeOperation effect,
        long version,
        @Nullable StoredRow before,
        @Nullable StoredRow after,
        List<Field> changed) {

    /** An update, or an unchanged row if no column differs. */
    public static StoredChange ofPair(ViewKind view, long version, StoredRow before, StoredRow after) {
        List<Field> changed = RowComparison.changedColumns(before, after);
        ChangeOperation operation = changed.isEmpty() ? ChangeOperation.UNCHANGED : ChangeOperation.UPDATE;
        return new StoredChange(view, operation, version, before, after, changed);
    }

    public StoredRow latest() {
        return requireNonNull(after == null ? before : after);
    }

    public boolean anyRow(Predicate<StoredRow> test) {
        return (before != null && test.test(before)) || (after != null && test.test(after));
    }

    public ChangeCounts counts() {
        if (view == ViewKind.RAW && effect == ChangeOperation.UPDATE) {
            return after == null ? new ChangeCounts(0, 1, 0, 0) : new ChangeCounts(0, 0, 1, 0);
        }
        return effect.countOfOne();
    }

    public Line decode() {
        if (view == ViewKind.RAW) {
            return latest().decode();
        }
        ChangeRow old = before == null ? null : before.decode();
        return new Change(effect, version, old, after == null ? null : after.decode(), changed);
    }
}
