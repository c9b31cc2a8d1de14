package app.tidemark.ui.screen;

import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.layout.VBox;

/** The content of one tab of an open table. */
public abstract class Screen extends VBox implements AutoCloseable {
    private final StringProperty status = new SimpleStringProperty("");

    protected Screen() {
        getStyleClass().add("screen");
    }

    /** The text for the status bar. */
    public final StringProperty status() {
        return status;
    }

    public abstract void focusSearch();

    public void showTarget(ScreenTarget target) {}

    /** Whether it has work that should go on while another table is on screen. */
    public boolean isWorking() {
        return false;
    }

    @Override
    public abstract void close();
}
