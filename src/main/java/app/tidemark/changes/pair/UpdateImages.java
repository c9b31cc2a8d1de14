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
record UpdateImages(RowStore store, CommitRows rows, Cancellation cancellation) {

    boolean isImage(StoredRow row) {
        return rows.reconstructed() || ChangeOperation.of(row.kind()) == ChangeOperation.UPDATE;
    }

    long preimageCount() {
        return rows.reconstructed() ? rows.counts().deletes() : rows.counts().preimages();
    }

    long postimageCount() {
        return rows.reconstructed() ? rows.counts().inserts() : rows.counts().postimages();
    }

    /** Visits every row of the commit in stored order, including those that are not update images. */
    void forEachRow(BiConsumer<RowRef, StoredRow> visit) {
        RowStore.Cursor cursor = store.cursor();
        for (RowRef ref : rows.refs()) {
            cancellation.check();
            visit.accept(ref, cursor.at(ref.latest()));
        }
    }

    void forEachImage(Consumer<StoredRow> visit) {
        forEachRow((ref, row) -> {
            if (isImage(row)) {
                visit.accept(row);
            }
        });
    }

    /** Whether every image has a row id. */
    boolean haveRowIds() {
        return rows.stream(store).filter(this::isImage).allMatch(row -> row.rowId() != null);
    }
}
