package app.tidemark.ui.shell;

import app.tidemark.tail.SourceConnection;
import java.util.function.Consumer;

/**
 * The actions that the menus, the sidebar and the panes can all start.
 *
 * @param connect takes an address that could not be reached, or ""
 */
record WindowActions(Runnable open, Runnable lessons, Consumer<String> connect, Consumer<SourceConnection> edit) {}
