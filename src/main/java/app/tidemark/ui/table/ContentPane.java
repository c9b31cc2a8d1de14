package app.tidemark.ui.table;

import javafx.beans.property.ReadOnlyStringProperty;

/** The window's main content: an open table or an open source. */
public interface ContentPane extends AutoCloseable {
    String name();

    /** The text for the status bar. */
    ReadOnlyStringProperty status();

    void focusSearch();

    /** Whether it has work that continues while another pane is on screen. */
    boolean isWorking();

    @Override
    void close();
}
