package app.tidemark.model;

import java.io.Serializable;
import java.util.List;

/**
 * What the updates of one commit did.
 *
 * @param columns those that any update changed, the most changed first
 */
public record UpdateSummary(Pairing pairing, List<ColumnSummary> columns) implements Serializable {
    /** @param nulled the rows, among those changed, that lost their value */
    public record ColumnSummary(Field column, long changed, long nulled) implements Serializable {}
}
