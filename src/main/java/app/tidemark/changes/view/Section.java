package app.tidemark.changes.view;

import app.tidemark.changes.store.Entries;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Line;
import java.util.Optional;

/**
 * A part of a change list: a heading, some rows, or both.
 *
 * @param counts the changes that match the filter, including those of hidden kinds
 */
public record Section(Optional<Line> heading, Optional<Entries> entries, ChangeCounts counts) {
    public static Section of(Line heading) {
        return new Section(Optional.of(heading), Optional.empty(), ChangeCounts.NONE);
    }

    public static Section of(Entries entries, ChangeCounts counts) {
        return new Section(Optional.empty(), Optional.of(entries), counts);
    }

    public Section under(Line title) {
        return new Section(Optional.of(title), entries, counts);
    }

    public long rows() {
        return entries.map(Entries::size).orElse(0L);
    }

    long lines() {
        return rows() + (heading.isPresent() ? 1 : 0);
    }
}
