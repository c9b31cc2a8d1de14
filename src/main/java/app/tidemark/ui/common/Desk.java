package app.tidemark.ui.common;

/** What a screen is given: the services, a way to work in the background, and a way to ask and tell. */
public record Desk(
        Services services, Tasks tasks, Dialogs dialogs, Remembered remembered, Display display, Drafts drafts) {}
