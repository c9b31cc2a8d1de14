package app.tidemark.ui.common;

import app.tidemark.model.VersionRange;
import app.tidemark.teach.lesson.Look;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** One tab of an open table. */
public interface Screen extends AutoCloseable {
    Node node();

    /** For the status bar. */
    ObservableValue<String> status();

    void focusSearch();

    /** Shows what a lesson's step points at. */
    default void follow(Look look, VersionRange versions) {}

    /** Whether it has work that should go on while another table is on screen. */
    default boolean isWorking() {
        return false;
    }

    @Override
    void close();
}
