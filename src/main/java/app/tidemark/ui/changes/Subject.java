package app.tidemark.ui.changes;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.VersionSpec;
import app.tidemark.storage.TableRef;
import java.util.Optional;

/** What the Changes screen lists. */
sealed interface Subject {
    Subject RANGE = new Range();

    /** The changes of the chosen range. */
    record Range() implements Subject {}

    /**
     * Every change of one row.
     *
     * @param typed its key, unless the row was picked in the grid
     */
    record OneRow(String typed, Optional<ChangeRow> picked) implements Subject {}

    /**
     * The differences between a version of the open table and a version of the same or another one.
     *
     * @param other empty for the open table
     */
    record Diff(VersionSpec older, Optional<TableRef> other, VersionSpec newer) implements Subject {}
}
