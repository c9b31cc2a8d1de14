package app.tidemark.ui.common;

import app.tidemark.model.Text;

/** The shared objects that every view needs: services, background tasks, dialogs, settings and display state. */
public record Desk(
        Services services, Tasks tasks, Dialogs dialogs, Remembered remembered, Display display, Drafts drafts) {
    /** The detail of a loading message, which is "" once Spark has started. */
    public String sparkStartingText() {
        return services.engine().isReady() ? "" : Text.of("spark.waiting");
    }
}
