package app.tidemark.ui.task;

import app.tidemark.changes.TableRows;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the rows that a view has read, so that they get closed. Only the tasks of one runner may use it. */
public final class RowsHolder {
    private @Nullable TableRows rows;

    public Optional<TableRows> current() {
        return Optional.ofNullable(rows);
    }

    /** Closes the current rows first, and holds none if the read fails. */
    public TableRows replace(Supplier<TableRows> read) {
        release();
        rows = read.get();
        return rows;
    }

    public void release() {
        current().ifPresent(TableRows::close);
        rows = null;
    }
}
