package app.tidemark.model;

import java.io.Serializable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the updates of one commit, or of a whole list, did.
 *
 * @param columns those that any update changed, the most changed first
 */
public record UpdateSummary(Pairing pairing, List<ColumnSummary> columns) implements Serializable {
    /** @param nulled the rows, among those changed, that lost their value */
    public record ColumnSummary(Field column, long changed, long nulled) implements Serializable {
        ColumnSummary plus(ColumnSummary later) {
            return new ColumnSummary(later.column, changed + later.changed, nulled + later.nulled);
        }
    }

    public static final UpdateSummary NONE = new UpdateSummary(Pairing.NOT_NEEDED, List.of());

    public UpdateSummary {
        columns = columns.stream()
                .sorted(Comparator.comparing(ColumnSummary::changed, Comparator.reverseOrder()))
                .toList();
    }

    /** The columns of several commits, or of several parts of one list, taken together. */
    public static UpdateSummary sum(Stream<UpdateSummary> parts) {
        Map<String, ColumnSummary> byId = new LinkedHashMap<>();
        parts.flatMap(part -> part.columns.stream())
                .forEach(next -> byId.merge(next.column.id(), next, ColumnSummary::plus));
        return new UpdateSummary(Pairing.NOT_NEEDED, List.copyOf(byId.values()));
    }

    public List<String> columnIds() {
        return columns.stream().map(summary -> summary.column.id()).toList();
    }
}
