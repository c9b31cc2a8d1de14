package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.condition.ImageColumns;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * How a list pairs the rows of its commits.
 *
 * @param key the user's key, which pairs every update that has no row ids, or none
 * @param rowKey the columns by which an overwrite is compared, and which pair what nothing else can, or none
 * @param ignored the ids of the columns whose changes do not count
 */
public record PairingOptions(List<Field> key, List<Field> rowKey, Set<String> ignored) implements Serializable {
    public static final PairingOptions NONE = new PairingOptions(List.of(), List.of(), Set.of());

    /** The options for a query's commits, whether or not its view pairs them. */
    public static PairingOptions of(ChangeQuery query, Schema columns) {
        List<Field> key = query.keyIn(columns);
        List<Field> rowKey = key.isEmpty() ? columns.withStoredIds(query.followedKey()) : key;
        // Comparing an overwrite leaves out its identical rows, which the raw view may do only for a filter on pairs.
        boolean keepsAllRows = query.view() == ViewKind.RAW && !filtersPairs(query.filter(), columns);
        return new PairingOptions(
                key, keepsAllRows ? List.of() : rowKey, query.filter().ignored());
    }

    /** Whether the commits must be paired for a query. */
    public static boolean areNeededFor(ChangeQuery query, Schema columns) {
        return query.view() == ViewKind.PAIRED
                || (query.view() == ViewKind.RAW
                        && (query.findsChangedColumns() || filtersPairs(query.filter(), columns)));
    }

    /** Whether a filter's verdict on a row depends on the other image of its update. */
    public static boolean filtersPairs(ChangeFilter filter, Schema columns) {
        return filter.hidesUnchanged()
                || !filter.changedColumn().isEmpty()
                || ImageColumns.areNamedIn(filter.where(), columns);
    }

    /** Whether a commit is taken for an overwrite, so that its deletes are compared with its inserts. */
    public boolean comparesRowsOf(Commit commit) {
        return !rowKey.isEmpty()
                && commit.mayReplaceRows()
                && rowKey.stream().allMatch(column -> commit.table().schema().indexOf(column) >= 0);
    }

    /** Ignored columns still count in the result. */
    public PairedCommit pair(UpdatePairer pairer, Commit commit, CommitRows rows) {
        ChangeCounts counts = rows.counts();
        if (comparesRowsOf(commit) && counts.updates() == 0 && counts.inserts() > 0 && counts.deletes() > 0) {
            return pairer.compareByKey(rows, new NetOptions(commit.table().schema(), rowKey, ignored, false));
        }
        PairedCommit paired = pairer.pair(commit, rows, key);
        boolean lacksEvidence = paired.counts().unpaired() > 0
                || (rows.reconstructed() && paired.digest().pairing().equals(Pairing.NOT_NEEDED));
        return lacksEvidence && key.isEmpty() && !rowKey.isEmpty() ? pairer.pair(commit, rows, rowKey) : paired;
    }
}
