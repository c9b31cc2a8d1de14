package app.tidemark.ui.common;

import app.tidemark.model.Text;

/** What a screen is given: the services, a way to work in the background, and a way to ask and tell. */
public record Desk(
        Services services, Tasks tasks, Dialogs dialogs, Remembered remembered, Display display, Drafts drafts) {
    /** The detail of a loading message, which is "" once Spark has started. */
    public String sparkStartingText() {
        return services.engine().isReady() ? "" : Text.of("spark.waiting");
    }
}
