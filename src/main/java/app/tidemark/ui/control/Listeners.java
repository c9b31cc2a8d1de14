package app.tidemark.ui.control;

import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;

/** Attaches an action to observable values, or to a text field's edits. */
public final class Listeners {
    private Listeners() {}

    /** Runs an action now, and whenever one of the values changes. */
    public static void watch(Runnable action, ObservableValue<?>... values) {
        onChange(action, values);
        action.run();
    }

    public static void onChange(Runnable action, ObservableValue<?>... values) {
        for (ObservableValue<?> value : values) {
            value.addListener((source, before, after) -> action.run());
        }
    }

    /** Runs the action when the key is pressed in the node. */
    public static void onKey(Node node, KeyCode key, Runnable action) {
        node.setOnKeyPressed(event -> {
            if (event.getCode() == key) {
                action.run();
            }
        });
    }

    /** Runs the action on Enter, and when the field loses focus after an edit. */
    public static void onCommit(TextField field, Consumer<String> action) {
        BooleanProperty edited = new SimpleBooleanProperty();
        field.textProperty().addListener((text, before, after) -> edited.set(field.isFocused()));
        Runnable commit = () -> {
            action.accept(field.getText());
            edited.set(false);
        };
        field.setOnAction(event -> commit.run());
        field.focusedProperty().addListener((focus, was, focused) -> {
            if (!focused && edited.get()) {
                commit.run();
            }
        });
    }
}
