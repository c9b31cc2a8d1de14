package app.tidemark.ui.common;

import app.tidemark.model.Problem;
import app.tidemark.model.Text;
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
public final class Notice extends HBox {
    public enum Tone {
        INFO(Feather.INFO),
        WARNING(Feather.ALERT_TRIANGLE),
        ERROR(Feather.ALERT_CIRCLE);

        private final Feather icon;

        Tone(Feather icon) {
            this.icon = icon;
        }
    }

    private List<Object> shown = List.of();

    public Notice(String id) {
        setId(id);
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        clear();
    }

    public static Notice of(String id, Tone tone, String text) {
        Notice notice = new Notice(id);
        notice.say(tone, text);
        return notice;
    }

    public void say(Tone tone, String text, Node... actions) {
        List<Object> content = List.of(
                tone,
                text,
                Stream.of(actions).map(action -> String.valueOf(action.getId())).toList());
        // Rebuilding the same notice would lose a click that is in progress.
        if (!content.equals(shown)) {
            shown = content;
            getStyleClass().setAll("notice", tone.name().toLowerCase(Locale.ROOT));
            Label message = Ui.growing(Ui.paragraph(text));
            message.setMaxWidth(Double.MAX_VALUE);
            getChildren().setAll(new FontIcon(tone.icon), message);
            Stream.of(actions).forEach(action -> getChildren().add(Ui.styled(action, Styles.SMALL)));
            Ui.show(this, true);
        }
    }

    public void say(Problem problem, Node... actions) {
        say(Tone.ERROR, problem.inFull(), actions);
    }

    public void showDismissible(Problem problem) {
        say(problem, dismissButton());
    }

    public Button dismissButton() {
        return Ui.iconButton("dismiss", Text.of("action.dismiss"), Feather.X, this::clear);
    }

    public void clear() {
        shown = List.of();
        getChildren().clear();
        Ui.show(this, false);
    }
}
