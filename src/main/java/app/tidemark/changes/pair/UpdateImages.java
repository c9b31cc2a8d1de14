package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeOperation;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The preimages and postimages of one commit. Reconstructed rows are only ever deletes and inserts, so in a
 * reconstructed commit every delete counts as a preimage and every insert as a postimage.
 */
record UpdateImages(RowStore store, CommitRows block, Cancellation cancellation) {

    boolean isImage(StoredRow row) {
        return block.reconstructed() || ChangeOperation.of(row.kind()) == ChangeOperation.UPDATE;
    }

    long preimageCount() {
        return block.reconstructed() ? block.counts().deletes() : block.counts().preimages();
    }

    long postimageCount() {
        return block.reconstructed() ? block.counts().inserts() : block.counts().postimages();
    }

    /** Visits every row of the commit in stored order, including those that are not update images. */
    void forEachRow(BiConsumer<RowRef, StoredRow> visit) {
        RowStore.Cursor cursor = store.cursor();
        for (RowRef entry : block.refs()) {
            cancellation.check();
            visit.accept(entry, cursor.at(entry.latest()));
        }
    }

    void forEachImage(Consumer<StoredRow> visit) {
        forEachRow((entry, row) -> {
            if (isImage(row)) {
                visit.accept(row);
            }
        });
    }
}
