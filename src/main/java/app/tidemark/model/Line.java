package app.tidemark.model;

import java.util.Optional;

/** One line of a grid: a row, or a heading or note between rows. */
public interface Line {
    /** The row after the change, or else the one before it; empty for a heading or a note. */
    default Optional<ChangeRow> row() {
        if (this instanceof Change change) {
            return Optional.of(change.latest());
        }
        return this instanceof ChangeRow row ? Optional.of(row) : Optional.empty();
    }

    /** @param updates what pairing found; absent in the raw view */
    record CommitHeading(Commit commit, ChangeCounts counts, boolean reconstructed, Optional<UpdateSummary> updates)
            implements Line {}

    /** Changes that can't be read, and are skipped. */
    interface Skipped extends Line {
        String inWords();
    }

    /** A remark between rows, such as a schema change or the start of a sub-batch. */
    record Note(String text) implements Line {}
}
