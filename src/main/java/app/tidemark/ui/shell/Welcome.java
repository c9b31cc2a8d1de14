package app.tidemark.ui.shell;

import app.tidemark.model.Text;
import app.tidemark.ui.common.AppIcon;
import app.tidemark.ui.common.Ui;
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
final class Welcome extends VBox {
    Welcome(Runnable open, Runnable playground, Runnable lessons) {
        HBox cards = Ui.row(
                "welcome-cards",
                card("welcome-open", Feather.FOLDER, "welcome.open", open),
                card("welcome-playground", Feather.PLAY_CIRCLE, "welcome.playground", playground),
                card("welcome-lessons", Feather.BOOK_OPEN, "welcome.lessons", lessons));
        cards.setAlignment(Pos.CENTER);
        getStyleClass().add("welcome");
        setAlignment(Pos.CENTER);
        Ui.add(
                this,
                AppIcon.view(72),
                Ui.label(Text.of("app.name"), Styles.TITLE_1),
                Ui.muted(Text.of("welcome.tagline")),
                cards,
                Ui.muted(Text.of("welcome.drop")));
    }

    private static Node card(String id, Ikon icon, String key, Runnable action) {
        VBox content = Ui.column(
                "placeholder-box",
                Ui.styled(new FontIcon(icon), "placeholder-icon"),
                Ui.paragraph(Text.of(key), "placeholder-title"),
                Ui.muted(Text.of(key + ".text")));
        content.setAlignment(Pos.CENTER);
        content.setPrefWidth(200);
        Button card = Ui.styled(Ui.button(id, "", action), "welcome-card");
        card.setGraphic(content);
        card.setAccessibleText(Text.of(key));
        return card;
    }
}
