package app.tidemark.changes.view;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.ViewKind;
import java.util.function.Consumer;

/** Changes in a fixed order, on this computer's disk or on a cluster. Any thread can read them. */
public interface ChangeSequence {
    long size();

    /** Visits up to {@code count} changes from {@code from} on. */
    void forEach(long from, long count, Consumer<StoredChange> visit);

    /** Changes in a {@link RowStore}. */
    record Stored(RowStore store, ViewKind view, RowRefList refs) implements ChangeSequence {
        @Override
        public long size() {
            return refs.size();
        }

        @Override
        public void forEach(long from, long count, Consumer<StoredChange> visit) {
            StoredChangeReader reader = new StoredChangeReader(store, view);
            refs.slice(from, count).forEach(ref -> visit.accept(reader.read(ref)));
        }
    }
}
