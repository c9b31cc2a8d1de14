package app.tidemark.ui.control;

import atlantafx.base.theme.Styles;
import javafx.animation.Animation;
import javafx.animation.Interpolator;
import javafx.animation.RotateTransition;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import javafx.stage.Window;
import javafx.util.Duration;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * A progress bar, or a spinning icon while the progress is negative. JavaFX's own indeterminate bar can keep animating
 * after it has left the screen, which keeps a CPU busy for as long as the app runs.
 */
final class BusyIndicator extends StackPane {
    // A field, because a mapped value that nothing references is garbage-collected.
    private final ObservableValue<Boolean> onScreen = sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(Window::showingProperty)
            .orElse(false);

    BusyIndicator(ObservableValue<? extends Number> progress) {
        ProgressBar bar = Nodes.styled(new ProgressBar(0), Styles.SMALL);
        bar.setPrefWidth(220);
        bar.progressProperty().bind(progress.map(part -> Math.max(0, part.doubleValue())));
        bar.visibleProperty().bind(progress.map(part -> part.doubleValue() >= 0));
        FontIcon icon = Nodes.styled(new FontIcon(Feather.LOADER), "turning");
        icon.visibleProperty().bind(bar.visibleProperty().not());
        RotateTransition spin = new RotateTransition(Duration.seconds(2), icon);
        spin.setByAngle(360);
        spin.setInterpolator(Interpolator.LINEAR);
        spin.setCycleCount(Animation.INDEFINITE);
        Listeners.onChange(
                () -> {
                    if (onScreen.getValue() && icon.isVisible()) {
                        spin.play();
                    } else {
                        spin.stop();
                    }
                },
                onScreen,
                icon.visibleProperty());
        getChildren().addAll(bar, icon);
    }
}
