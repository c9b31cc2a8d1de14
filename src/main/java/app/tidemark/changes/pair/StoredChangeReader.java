package app.tidemark.changes.pair;

import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.ViewKind;

/** Loads the rows that a {@link RowRef} refers to. Not thread-safe. */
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
        return StoredChange.of(view, ref.version(), beforeCursor.orNull(ref.before()), afterCursor.orNull(ref.after()));
    }
}
