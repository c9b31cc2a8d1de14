package app.tidemark.changes.scan;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import java.util.List;
import java.util.Optional;

/**
 * Reads feed files into a {@link RowStore}. Every implementation gives the same rows, in the order of {@link
 * FeedFile.Order} and then as each file holds them.
 */
public interface ChangeReader {
    /** The rows of each version that has any, oldest first. Empty if this reader does not support the request. */
    Optional<List<CommitRows>> read(ScanRequest request);
}
