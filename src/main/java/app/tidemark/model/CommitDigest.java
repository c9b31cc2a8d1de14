package app.tidemark.model;

import java.util.List;

/**
 * What the updates of one commit did.
 *
 * @param columns those that any update changed, the most changed first
 */
public record CommitDigest(Pairing pairing, List<ColumnDigest> columns) {
    /** @param nulled the rows, among those changed, that lost their value */
    public record ColumnDigest(Field column, long changed, long nulled) {}
}
