package app.tidemark.ui.live;

import app.tidemark.model.Text;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A card with a box for each upcoming batch, and a line that explains how they are split. */
class ForecastStrip extends VBox {
    static final int BATCHES = 12;

    private final HBox strip = Ui.named(Ui.row("forecast"), "forecast");
    private final Label reason = Ui.named(Ui.label("", "fact-name"), "forecast-reason");

    ForecastStrip() {
        getStyleClass().addAll("card-box", "control-forecast");
        setMinWidth(0);
        ScrollPane sideways = Ui.styled(Ui.uncached(new ScrollPane(strip)), "forecast-scroll");
        sideways.setVbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        sideways.setPannable(true);
        sideways.setFocusTraversable(false);
        sideways.setMinHeight(44);
        sideways.setPrefViewportWidth(10);
        getChildren().addAll(Ui.label(Text.of("forecast.title"), Styles.TEXT_BOLD), Ui.growing(sideways), reason);
    }

    static Node box(Node content, String name, String style) {
        return Ui.styled(Ui.whole(Ui.column("planned", content, Ui.fixed(name, "fact-name"))), style);
    }

    final void show(List<Node> boxes, String why) {
        strip.getChildren().setAll(boxes);
        reason.setText(why);
        Ui.hint(reason, why);
    }
}
