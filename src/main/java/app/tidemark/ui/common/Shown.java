package app.tidemark.ui.common;

import javafx.beans.property.ReadOnlyStringProperty;

/** The window's main content: an open table or an open source. */
public interface Shown extends AutoCloseable {
    String name();

    /** The text for the status bar. */
    ReadOnlyStringProperty status();

    void focusSearch();

    /** Whether it has work that continues while another pane is on screen. */
    boolean isWorking();

    @Override
    void close();
}
