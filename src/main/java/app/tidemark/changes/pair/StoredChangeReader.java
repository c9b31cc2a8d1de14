package app.tidemark.changes.pair;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ViewKind;
import java.util.List;

/** Loads the rows that a {@link RowRef} refers to, and works out the kind of change. Not thread-safe. */
public final class StoredChangeReader {
    private final ViewKind view;
    // Two cursors, because a writer may store an update's preimage and postimage far apart.
    private final RowStore.Cursor beforeCursor;
    private final RowStore.Cursor afterCursor;

    public StoredChangeReader(RowStore store, ViewKind view) {
        this.view = view;
        this.beforeCursor = store.cursor();
        this.afterCursor = store.cursor();
    }

    public StoredChange read(RowRef ref) {
        StoredRow before = beforeCursor.orNull(ref.before());
        StoredRow after = afterCursor.orNull(ref.after());
        if (before != null && after != null) {
            return StoredChange.ofPair(view, ref.version(), before, after);
        }
        ChangeOperation operation = ChangeOperation.of(
                requireNonNull(after == null ? before : after).kind());
        if (view == ViewKind.NET) {
            operation = after == null ? ChangeOperation.DELETE : ChangeOperation.INSERT;
        } else if (view == ViewKind.PAIRED && operation == ChangeOperation.UPDATE) {
            operation = ChangeOperation.UNPAIRED;
        }
        return new StoredChange(view, operation, ref.version(), before, after, List.of());
    }
}
