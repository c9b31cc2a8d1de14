package app.tidemark.changes;

import app.tidemark.changes.pair.NetOptions;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.UpdateSummary;
import java.util.List;
import java.util.Optional;

/**
 * How two snapshots are compared, on this computer or on a cluster.
 *
 * @param query its ignored columns include those that only one side has
 */
record DiffPlan(SnapshotPair snapshots, ChangeQuery query, NetOptions options, boolean keyIsGuess) {
    /** @param pruned whether only the rows for a condition were read */
    ChangeList.Findings findings(boolean pruned, long duplicateKeys, UpdateSummary updates) {
        return new ChangeList.Findings(
                List.of(),
                List.of(),
                options.key(),
                keyIsGuess,
                duplicateKeys,
                false,
                List.of(),
                pruned,
                new ChangeList.Comparison(options.ignored(), Optional.of(updates), false));
    }
}
