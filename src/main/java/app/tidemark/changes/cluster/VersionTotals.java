package app.tidemark.changes.cluster;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.UpdateSummary;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a job counted for one version. In the net view, a line counts for the last version that touched its key.
 *
 * @param raw its rows as they were read
 * @param matching its lines that match the filter, including those of hidden kinds
 * @param shown how many of those are in the result
 * @param paired its changes before the filter, in the paired view
 * @param duplicateKeys how many values of the key several rows shared
 */
public record VersionTotals(
        long version,
        ChangeCounts raw,
        ChangeCounts matching,
        long shown,
        @Nullable Paired paired,
        long duplicateKeys) implements Serializable {
    public record Paired(ChangeCounts counts, UpdateSummary updates) implements Serializable {}

    VersionTotals plus(VersionTotals other) {
        return new VersionTotals(
                version,
                raw.plus(other.raw),
                matching.plus(other.matching),
                shown + other.shown,
                paired == null ? other.paired : paired,
                duplicateKeys + other.duplicateKeys);
    }
}
