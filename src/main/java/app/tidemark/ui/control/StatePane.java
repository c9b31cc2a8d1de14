package app.tidemark.ui.control;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows either a view's content or its loading, empty or error state, and is invisible while it has neither. */
public class StatePane extends StackPane {
    public StatePane() {
        setMinSize(0, 0);
        visibleProperty().bind(Bindings.isNotEmpty(getChildren()));
    }

    public static StatePane loading(String title, Node... actions) {
        StatePane pane = new StatePane();
        pane.showLoading(title, "", actions);
        return pane;
    }

    public static Button retryButton(Runnable retry) {
        return Nodes.button("retry", Text.of("action.retry"), Feather.REFRESH_CW, retry);
    }

    public static Button cancelButton(String id, Runnable cancel) {
        return Nodes.button(id, Text.of("action.cancel"), cancel);
    }

    public final void showContent(Node content) {
        if (!getChildren().contains(content)) {
            getChildren().setAll(content);
        }
    }

    public final void clear() {
        getChildren().clear();
    }

    public final void showLoading(String title, String detail, Node... actions) {
        showProgress(title, detail, new SimpleDoubleProperty(-1), actions);
    }

    /** @param progress from 0 to 1, or negative while it is unknown */
    public final void showProgress(
            String title, String detail, ObservableValue<? extends Number> progress, Node... actions) {
        Nodes.styled(show(new BusyIndicator(progress), title, detail, actions), "working");
    }

    /** Shows an empty state, or the outcome of a task. */
    public final void showMessage(Ikon icon, String title, String detail, Node... actions) {
        show(icon(icon), title, detail, actions);
    }

    public final void showCancelled(Runnable retry) {
        showMessage(Feather.SLASH, Text.of("changes.cancelled"), "", retryButton(retry));
    }

    public final void showError(TidemarkException problem, Node... actions) {
        Nodes.styled(show(icon(Feather.ALERT_CIRCLE), problem.summary(), problem.nextStep(), actions), "failed");
    }

    private static Node icon(Ikon icon) {
        return Nodes.styled(new FontIcon(icon), "placeholder-icon");
    }

    private Node show(Node graphic, String title, String detail, Node... actions) {
        HBox buttons = Nodes.row("buttons", actions);
        buttons.setAlignment(Pos.CENTER);
        VBox box = Nodes.column(
                "placeholder-box", graphic, Nodes.paragraph(title, "placeholder-title"), Nodes.muted(detail), buttons);
        box.setAlignment(Pos.CENTER);
        box.setMaxWidth(560);
        getChildren().setAll(box);
        return box;
    }
}
