package app.tidemark.ui.shell;

import app.tidemark.i18n.Text;
import app.tidemark.ui.control.AppIcon;
import app.tidemark.ui.control.Nodes;
import atlantafx.base.theme.Styles;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window shows while no table is open. */
final class WelcomeView extends VBox {
    WelcomeView(Runnable open, Runnable playground, Runnable lessons) {
        HBox cards = Nodes.row(
                "welcome-cards",
                card("welcome-open", Feather.FOLDER, "welcome.open", open),
                card("welcome-playground", Feather.PLAY_CIRCLE, "welcome.playground", playground),
                card("welcome-lessons", Feather.BOOK_OPEN, "welcome.lessons", lessons));
        cards.setAlignment(Pos.CENTER);
        getStyleClass().add("welcome");
        setAlignment(Pos.CENTER);
        Nodes.add(
                this,
                AppIcon.view(72),
                Nodes.label(Text.of("app.name"), Styles.TITLE_1),
                Nodes.muted(Text.of("welcome.tagline")),
                cards,
                Nodes.muted(Text.of("welcome.drop")));
    }

    private static Node card(String id, Ikon icon, String key, Runnable action) {
        VBox content = Nodes.column(
                "placeholder-box",
                Nodes.styled(new FontIcon(icon), "placeholder-icon"),
                Nodes.paragraph(Text.of(key), "placeholder-title"),
                Nodes.muted(Text.of(key + ".text")));
        content.setAlignment(Pos.CENTER);
        content.setPrefWidth(200);
        Button card = Nodes.styled(Nodes.button(id, "", action), "welcome-card");
        card.setGraphic(content);
        card.setAccessibleText(Text.of(key));
        return card;
    }
}
