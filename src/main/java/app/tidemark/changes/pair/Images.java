package app.tidemark.changes.pair;

import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Effect;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The preimages and postimages of one commit. Reconstructed rows are only ever deletes and inserts, so in a
 * reconstructed commit every delete counts as a preimage and every insert as a postimage.
 */
record Images(RowStore store, Block block, Cancellation cancellation) {

    boolean includes(StoredRow row) {
        return block.reconstructed() || Effect.of(row.kind()) == Effect.UPDATE;
    }

    long befores() {
        return block.reconstructed() ? block.counts().deletes() : block.counts().preimages();
    }

    long afters() {
        return block.reconstructed() ? block.counts().inserts() : block.counts().postimages();
    }

    /** Visits every row of the commit in stored order, including those that are not update images. */
    void forEachRow(BiConsumer<Entry, StoredRow> visit) {
        RowStore.Cursor cursor = store.cursor();
        for (Entry entry : block.entries()) {
            cancellation.check();
            visit.accept(entry, cursor.at(entry.latest()));
        }
    }

    void forEach(Consumer<StoredRow> visit) {
        forEachRow((entry, row) -> {
            if (includes(row)) {
                visit.accept(row);
            }
        });
    }
}
