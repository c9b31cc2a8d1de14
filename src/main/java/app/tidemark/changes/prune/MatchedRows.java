package app.tidemark.changes.prune;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.store.CommitRows;
import java.util.Optional;

/**
 * What has been read of one commit for a condition.
 *
 * @param pairs present if the rows have been paired, which can't be done again from a part of a commit
 * @param whole whether these are all of the commit's rows
 */
public record MatchedRows(CommitRows rows, Optional<PairedCommit> pairs, boolean whole) {
    public static MatchedRows whole(CommitRows rows) {
        return new MatchedRows(rows, Optional.empty(), true);
    }

    public static MatchedRows part(CommitRows rows) {
        return new MatchedRows(rows, Optional.empty(), false);
    }
}
