package app.tidemark.ui.control;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An inline message bar with optional actions. It takes no space while it is empty. */
public final class NoticeBar extends HBox {
    public enum Level {
        INFO(Feather.INFO),
        WARNING(Feather.ALERT_TRIANGLE),
        ERROR(Feather.ALERT_CIRCLE);

        private final Feather icon;

        Level(Feather icon) {
            this.icon = icon;
        }
    }

    private List<Object> shown = List.of();

    public NoticeBar(String id) {
        setId(id);
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        clear();
    }

    public static NoticeBar of(String id, Level level, String text) {
        NoticeBar notice = new NoticeBar(id);
        notice.show(level, text);
        return notice;
    }

    public void show(Level level, String text, Node... actions) {
        List<String> ids =
                Stream.of(actions).map(action -> String.valueOf(action.getId())).toList();
        List<Object> content = List.of(level, text, ids);
        // Rebuilding the same notice would lose a click that is in progress.
        if (!content.equals(shown)) {
            shown = content;
            getStyleClass().setAll("notice", level.name().toLowerCase(Locale.ROOT));
            Label message = Nodes.growing(Nodes.paragraph(text));
            message.setMaxWidth(Double.MAX_VALUE);
            getChildren().setAll(new FontIcon(level.icon), message);
            Stream.of(actions).forEach(action -> getChildren().add(Nodes.styled(action, Styles.SMALL)));
            Nodes.setShown(this, true);
        }
    }

    public void show(TidemarkException problem, Node... actions) {
        show(Level.ERROR, problem.fullMessage(), actions);
    }

    public void showInfo(String text, Node... actions) {
        show(Level.INFO, text, actions);
    }

    public void showWarning(String text, Node... actions) {
        show(Level.WARNING, text, actions);
    }

    public void showUnlessEmpty(Level level, String text, Node... actions) {
        if (text.isEmpty()) {
            clear();
        } else {
            show(level, text, actions);
        }
    }

    public void showDismissible(TidemarkException problem) {
        show(problem, dismissButton());
    }

    public Button dismissButton() {
        return Nodes.iconButton("dismiss", Text.of("action.dismiss"), Feather.X, this::clear);
    }

    public void clear() {
        shown = List.of();
        getChildren().clear();
        Nodes.setShown(this, false);
    }
}
