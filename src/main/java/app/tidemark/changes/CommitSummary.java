package app.tidemark.changes;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Pairing;
import java.util.List;

/**
 * The counts and the column changes of one commit.
 *
 * @param columns those that its updates changed, the most changed first
 */
public record CommitSummary(ChangeCounts counts, Pairing pairing, List<ColumnProfile> columns) {}
