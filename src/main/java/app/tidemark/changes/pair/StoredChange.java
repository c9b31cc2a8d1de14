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
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A change whose rows have been loaded from the store but not yet decoded. */
public record StoredChange(
        ViewKind view,
        ChangeOperation effect,
        long version,
        @Nullable StoredRow before,
        @Nullable StoredRow after,
        List<Field> changed) {

    /** Works out the kind of change. At least one of the rows must be there. */
    public static StoredChange of(ViewKind view, long version, @Nullable StoredRow before, @Nullable StoredRow after) {
        if (before != null && after != null) {
            return ofPair(view, version, before, after);
        }
        ChangeOperation operation = ChangeOperation.of(
                requireNonNull(after == null ? before : after).kind());
        if (view == ViewKind.NET) {
            operation = after == null ? ChangeOperation.DELETE : ChangeOperation.INSERT;
        } else if (view == ViewKind.PAIRED && operation == ChangeOperation.UPDATE) {
            operation = ChangeOperation.UNPAIRED;
        }
        return new StoredChange(view, operation, version, before, after, List.of());
    }

    /** A row as the raw view has it. */
    public static StoredChange ofRow(StoredRow row) {
        boolean isAfter = row.kind().isAfter();
        return of(ViewKind.RAW, row.version(), isAfter ? null : row, isAfter ? row : null);
    }

    /** An update, or an unchanged row if no column differs. */
    public static StoredChange ofPair(ViewKind view, long version, StoredRow before, StoredRow after) {
        List<Field> changed = RowComparison.changedColumns(before, after);
        ChangeOperation operation = changed.isEmpty() ? ChangeOperation.UNCHANGED : ChangeOperation.UPDATE;
        return new StoredChange(view, operation, version, before, after, changed);
    }

    /** The same change, if the columns with some ids do not count. */
    public StoredChange ignoring(Set<String> ids) {
        if (ids.isEmpty() || changed.isEmpty()) {
            return this;
        }
        List<Field> rest =
                changed.stream().filter(column -> !ids.contains(column.id())).toList();
        return new StoredChange(
                view, rest.isEmpty() ? ChangeOperation.UNCHANGED : effect, version, before, after, rest);
    }

    /** Its one or two rows, the preimage first. */
    public Stream<StoredRow> rows() {
        return Stream.of(before, after).filter(Objects::nonNull);
    }

    public StoredRow latest() {
        return requireNonNull(after == null ? before : after);
    }

    public boolean anyRow(Predicate<? super StoredRow> test) {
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
