package app.tidemark.ui.table;

import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Builds the header above an open table or source. */
final class Header {
    private Header() {}

    static Node of(String name, Label subtitle, Node... controls) {
        VBox titles = Ui.growing(
                Ui.column("titles", Ui.named(Ui.label(name, "table-title"), "table-title"), Ui.clutter(subtitle)));
        titles.setMinWidth(0);
        HBox row = Ui.row("table-header", titles);
        row.getChildren().addAll(controls);
        return row;
    }

    static Label subtitle() {
        Label subtitle = Ui.named(Ui.label("", Styles.TEXT_MUTED), "table-subtitle");
        subtitle.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        return subtitle;
    }

    static ToggleButton codeToggle(Desk context) {
        ToggleButton code =
                Ui.whole(Ui.named(new ToggleButton(Text.of("code.button"), new FontIcon(Feather.CODE)), "code-toggle"));
        code.selectedProperty().bindBidirectional(context.display().code());
        Ui.hint(code, Text.of("code.button.hint"));
        return code;
    }
}
