package app.tidemark.changes.cluster;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.UpdateSummary;
import java.io.Serializable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job counted for one version. In the net view, a line counts for the last version that touched its key.
 *
 * @param raw its rows as they were read
 * @param matching its lines that match the filter, including those of hidden kinds
 * @param shown how many of those are in the result
 * @param paired its changes before the filter, if they were paired
 * @param duplicateKeys how many values of the key several rows shared
 */
public record VersionTotals(
        long version,
        ChangeCounts raw,
        ChangeCounts matching,
        long shown,
        @Nullable Paired paired,
        long duplicateKeys) implements Serializable {
    public record Paired(ChangeCounts counts, UpdateSummary updates) implements Serializable {
        Paired plus(@Nullable Paired other) {
            return other == null
                    ? this
                    : new Paired(counts.plus(other.counts), UpdateSummary.sum(Stream.of(updates, other.updates)));
        }
    }

    VersionTotals plus(VersionTotals other) {
        return new VersionTotals(
                version,
                raw.plus(other.raw),
                matching.plus(other.matching),
                shown + other.shown,
                paired == null ? other.paired : paired.plus(other.paired),
                duplicateKeys + other.duplicateKeys);
    }
}
