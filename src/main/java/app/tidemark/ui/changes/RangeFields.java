package app.tidemark.ui.changes;

import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** The from and to fields, which take a version or a time. Invalid text stays in the field. */
final class RangeFields extends HBox {
    private static final double MIN_WIDTH = 64;

    private final ChangesModel model;
    private final Notice problems;
    private final TextField from = field("range-from", "range.from.hint");
    private final TextField to = field("range-to", "range.to.hint");
    private List<String> shown = List.of("", "");

    RangeFields(ChangesModel model, Notice problems) {
        this.model = model;
        this.problems = problems;
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(Ui.fixed(Text.of("range.from")), from, Ui.fixed(Text.of("range.to")), to);
        Listeners.onCommit(from, typed -> apply());
        Listeners.onCommit(to, typed -> apply());
        Listeners.watch(
                () -> {
                    // A new commit changes neither text, and must not overwrite what is being typed.
                    if (!texts().equals(shown)) {
                        showRange();
                    }
                },
                model.range(),
                model.following());
    }

    private static TextField field(String id, String hintKey) {
        TextField field = Ui.whole(Ui.named(new TextField(), id));
        Ui.hint(field, Text.of(hintKey));
        field.setAccessibleText(Text.of(hintKey));
        field.prefWidthProperty()
                .bind(field.lengthProperty()
                        .map(length -> Math.max(MIN_WIDTH, Math.min(260, 24 + 8.0 * length.intValue()))));
        return field;
    }

    private List<String> texts() {
        VersionRange range = model.range().get();
        return List.of(
                Long.toString(range.from()),
                model.following().get() ? Text.of("position.latest") : Long.toString(range.to()));
    }

    private void apply() {
        try {
            model.choose(from.getText(), to.getText());
            showRange();
        } catch (Problem problem) {
            problems.say(problem);
            markInvalid(true);
        }
    }

    private void showRange() {
        shown = texts();
        from.setText(shown.get(0));
        to.setText(shown.get(1));
        problems.clear();
        markInvalid(false);
    }

    private void markInvalid(boolean invalid) {
        from.pseudoClassStateChanged(
                Styles.STATE_DANGER, invalid && !from.getText().equals(shown.get(0)));
        to.pseudoClassStateChanged(Styles.STATE_DANGER, invalid && !to.getText().equals(shown.get(1)));
    }
}
