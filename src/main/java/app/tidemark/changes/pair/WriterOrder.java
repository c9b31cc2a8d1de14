package app.tidemark.changes.pair;

import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Pairs images by their order in the change files, where Spark writes each preimage directly before its postimage.
 *
 * <p>This is the only evidence when an update changes the key. It misleads when rows move between partitions, since a
 * row's two images are then in different files.
 */
public final class WriterOrder {
    private final UpdateImages images;
    private @Nullable StoredRow pendingPreimage;
    private boolean broken;
    private boolean hasUnpairedPostimage;
    private boolean keyKept = true;

    private WriterOrder(UpdateImages images) {
        this.images = images;
    }

    public static boolean isKnownFor(Commit commit) {
        return commit.writer().startsWith("Apache-Spark") || commit.writer().startsWith("Databricks");
    }

    /**
     * Scans the rows to see whether their order can be trusted.
     *
     * @param key the columns that {@link #keepsKey()} compares
     */
    static WriterOrder check(UpdateImages images, List<Field> key) {
        WriterOrder order = new WriterOrder(images);
        images.forEachRow((ref, row) -> order.accept(row, key));
        order.broken |= order.pendingPreimage != null;
        return order;
    }

    private void accept(StoredRow row, List<Field> key) {
        boolean post = row.kind() == ChangeType.UPDATE_POSTIMAGE;
        if (pendingPreimage != null) {
            broken |= !post || !row.follows(pendingPreimage);
            keyKept &= RowComparison.equalIn(pendingPreimage, row, key);
        } else {
            hasUnpairedPostimage |= post;
        }
        pendingPreimage = row.kind() == ChangeType.UPDATE_PREIMAGE ? row : null;
    }

    /** Whether every preimage has a postimage right after it, in the same file. */
    boolean isIntact() {
        return !broken;
    }

    /** Whether it is intact, and every postimage also has a preimage directly before it. */
    boolean isComplete() {
        return !broken && !hasUnpairedPostimage;
    }

    /** Whether each preimage and the row after it have equal key columns. */
    boolean keepsKey() {
        return keyKept;
    }

    void pair(Consumer<RowRef> out) {
        List<RowRef> pending = new ArrayList<>(1);
        images.forEachRow((ref, row) -> {
            boolean joins = !pending.isEmpty() && row.kind() == ChangeType.UPDATE_POSTIMAGE;
            pending.forEach(preimage ->
                    out.accept(joins ? new RowRef(preimage.before(), ref.after(), ref.version()) : preimage));
            pending.clear();
            if (row.kind() == ChangeType.UPDATE_PREIMAGE) {
                pending.add(ref);
            } else if (!joins) {
                out.accept(ref);
            }
        });
        pending.forEach(out);
    }
}
