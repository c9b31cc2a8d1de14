package app.tidemark.ui.control;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** Builds a segmented button: a row of toggle buttons of which exactly one is selected. */
public final class SegmentedButtons {
    private SegmentedButtons() {}

    /** Each button's id is {@code id}, a dash and its choice. */
    public static <T> HBox of(
            String id, List<T> choices, Function<T, String> label, ObservableValue<T> chosen, Consumer<T> choose) {
        ToggleGroup group = new ToggleGroup();
        HBox box = Nodes.row("segments");
        for (T choice : choices) {
            ToggleButton button = Nodes.fixedWidth(new ToggleButton(label.apply(choice)));
            button.setId(id + "-" + choice.toString().toLowerCase(Locale.ROOT));
            int place = choices.indexOf(choice);
            String pill = place == choices.size() - 1 ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
            button.getStyleClass().add(place == 0 ? Styles.LEFT_PILL : pill);
            button.setToggleGroup(group);
            button.selectedProperty().addListener((selected, was, is) -> {
                if (is && !choice.equals(chosen.getValue())) {
                    choose.accept(choice);
                } else if (group.getSelectedToggle() == null) {
                    Platform.runLater(() -> button.setSelected(choice.equals(chosen.getValue())));
                }
            });
            Listeners.watch(() -> button.setSelected(choice.equals(chosen.getValue())), chosen);
            box.getChildren().add(button);
        }
        return box;
    }
}
