package app.tidemark.ui.table;

import app.tidemark.i18n.Text;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.UiContext;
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
final class PaneHeader {
    private PaneHeader() {}

    static Node of(String name, Label subtitle, Node... controls) {
        VBox titles = Nodes.growing(Nodes.column(
                "titles",
                Nodes.withId(Nodes.label(name, "table-title"), "table-title"),
                Nodes.hideOnPresent(subtitle)));
        titles.setMinWidth(0);
        HBox row = Nodes.row("table-header", titles);
        row.getChildren().addAll(controls);
        return row;
    }

    static Label subtitle() {
        Label subtitle = Nodes.withId(Nodes.label("", Styles.TEXT_MUTED), "table-subtitle");
        subtitle.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        return subtitle;
    }

    static ToggleButton codeToggle(UiContext context) {
        ToggleButton code = Nodes.fixedWidth(
                Nodes.withId(new ToggleButton(Text.of("code.button"), new FontIcon(Feather.CODE)), "code-toggle"));
        code.selectedProperty().bindBidirectional(context.display().codePanelOpen());
        Nodes.setTooltip(code, Text.of("code.button.hint"));
        return code;
    }
}
