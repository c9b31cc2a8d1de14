package app.tidemark.changes.view;

import app.tidemark.changes.store.RowRefList;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Line;
import java.util.List;
import java.util.Optional;

/**
 * A part of a list that is being built in a store: a heading, some rows, or both.
 *
 * @param counts the changes that match the filter, including those of hidden kinds
 */
public record ListSection(Optional<Line> heading, Optional<RowRefList> entries, ChangeCounts counts) {
    public static ListSection of(Line heading) {
        return new ListSection(Optional.of(heading), Optional.empty(), ChangeCounts.NONE);
    }

    public static ListSection of(RowRefList entries, ChangeCounts counts) {
        return new ListSection(Optional.empty(), Optional.of(entries), counts);
    }

    public ListSection withHeading(Line title) {
        return new ListSection(Optional.of(title), entries, counts);
    }

    public long rows() {
        return entries.map(RowRefList::size).orElse(0L);
    }

    static ChangeCounts total(List<ListSection> sections) {
        return sections.stream().map(ListSection::counts).reduce(ChangeCounts.NONE, ChangeCounts::plus);
    }
}
