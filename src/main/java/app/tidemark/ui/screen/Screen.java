package app.tidemark.ui.screen;

import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The content of one tab of an open table. */
public abstract class Screen extends VBox implements AutoCloseable {
    private final StringProperty status = new SimpleStringProperty("");
    private Node search = this;

    protected Screen() {
        getStyleClass().add("screen");
    }

    /** The text for the status bar. */
    public final StringProperty status() {
        return status;
    }

    /** Sets the control that {@link #focusSearch} focuses, and returns it. */
    protected final <T extends Node> T searchControl(T control) {
        search = control;
        return control;
    }

    public final void focusSearch() {
        search.requestFocus();
    }

    public void showTarget(ScreenTarget target) {}

    /** Whether it has work that should go on while another table is on screen. */
    public boolean isWorking() {
        return false;
    }

    @Override
    public abstract void close();
}
