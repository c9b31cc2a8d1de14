package app.tidemark.ui.lesson;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.ui.table.TablePane;
import java.util.Optional;
import java.util.function.Consumer;

/** The playground as the window shows it. */
public interface Classroom {
    /** Its pane, while that is on screen and has read the log. */
    Optional<TablePane> playground();

    void showPlayground();

    /** Takes the playground off the screen, lets some work make it anew, and shows it again. */
    void rebuild(Consumer<Cancellation> work, Runnable done, Consumer<Problem> failed);
}
