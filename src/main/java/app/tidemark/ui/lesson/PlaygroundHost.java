package app.tidemark.ui.lesson;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.TidemarkException;
import app.tidemark.ui.table.TablePane;
import java.util.Optional;
import java.util.function.Consumer;

/** The window's operations on the playground that a lesson needs. */
public interface PlaygroundHost {
    /** The playground's pane, if it is on screen and has read the log. */
    Optional<TablePane> playground();

    void showPlayground();

    /** Closes the playground's pane, runs work that recreates the table, and shows it again. */
    void rebuild(Consumer<Cancellation> work, Runnable done, Consumer<TidemarkException> failed);
}
