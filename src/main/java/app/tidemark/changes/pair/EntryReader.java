package app.tidemark.changes.pair;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Effect;
import app.tidemark.model.Field;
import app.tidemark.model.ViewKind;
import java.util.List;

/** Loads the rows that an {@link Entry} refers to, and works out the kind of change. Not thread-safe. */
public final class EntryReader {
    private final ViewKind view;
    // Two cursors, because a writer may store an update's preimage and postimage far apart.
    private final RowStore.Cursor befores;
    private final RowStore.Cursor afters;

    public EntryReader(RowStore store, ViewKind view) {
        this.view = view;
        this.befores = store.cursor();
        this.afters = store.cursor();
    }

    public StoredChange read(Entry entry) {
        StoredRow before = befores.orNull(entry.before());
        StoredRow after = afters.orNull(entry.after());
        if (before != null && after != null) {
            List<Field> changed = Differences.between(before, after);
            return new StoredChange(
                    view,
                    changed.isEmpty() ? Effect.UNCHANGED : Effect.UPDATE,
                    entry.version(),
                    before,
                    after,
                    changed);
        }
        Effect effect = Effect.of(requireNonNull(after == null ? before : after).kind());
        if (view == ViewKind.NET) {
            effect = after == null ? Effect.DELETE : Effect.INSERT;
        } else if (view == ViewKind.PAIRED && effect == Effect.UPDATE) {
            effect = Effect.UNPAIRED;
        }
        return new StoredChange(view, effect, entry.version(), before, after, List.of());
    }
}
