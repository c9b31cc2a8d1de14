package app.tidemark.ui.state;

import app.tidemark.i18n.Text;
import app.tidemark.ui.control.Dialogs;
import app.tidemark.ui.task.TaskScheduler;

/** The shared objects that every view needs: services, background tasks, dialogs, settings and display state. */
public record UiContext(
        AppServices services,
        TaskScheduler tasks,
        Dialogs dialogs,
        SettingsModel settings,
        DisplayModel display,
        SqlDrafts drafts) {
    /** The detail of a loading message, which is "" once Spark has started. */
    public String sparkStartingText() {
        return services.engine().isReady() ? "" : Text.of("spark.waiting");
    }
}
