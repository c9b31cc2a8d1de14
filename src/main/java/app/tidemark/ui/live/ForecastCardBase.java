package app.tidemark.ui.live;

import app.tidemark.i18n.Text;
import app.tidemark.ui.control.Nodes;
import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A card with a box for each upcoming batch, and a line that explains how they are split. */
class ForecastCardBase extends VBox {
    static final int MAX_BATCHES = 12;

    private final HBox strip = Nodes.withId(Nodes.row("forecast"), "forecast");
    private final Label reason = Nodes.withId(Nodes.label("", "fact-name"), "forecast-reason");

    ForecastCardBase() {
        getStyleClass().addAll("card-box", "control-forecast");
        setMinWidth(0);
        ScrollPane sideways = Nodes.styled(Nodes.uncached(new ScrollPane(strip)), "forecast-scroll");
        sideways.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setPannable(true);
        sideways.setFocusTraversable(false);
        sideways.setMinHeight(44);
        sideways.setPrefViewportWidth(10);
        getChildren().addAll(Nodes.label(Text.of("forecast.title"), Styles.TEXT_BOLD), Nodes.growing(sideways), reason);
    }

    static Node box(Node content, String name, String style) {
        return Nodes.styled(
                Nodes.fixedWidth(Nodes.column("planned", content, Nodes.fixedLabel(name, "fact-name"))), style);
    }

    final void show(List<Node> boxes, String why) {
        strip.getChildren().setAll(boxes);
        reason.setText(why);
        Nodes.setTooltip(reason, why);
    }
}
