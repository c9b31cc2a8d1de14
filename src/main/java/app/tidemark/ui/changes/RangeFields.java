package app.tidemark.ui.changes;

import app.tidemark.i18n.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** The from and to fields, which take a version or a time. Invalid text stays in the field. */
final class RangeFields extends HBox {
    private static final double MIN_WIDTH = 64;

    private final RangeModel model;
    private final NoticeBar problems;
    private final TextField from = field("range-from", "range.from.hint");
    private final TextField to = field("range-to", "range.to.hint");
    private List<String> shown = List.of("", "");

    RangeFields(RangeModel model, NoticeBar problems) {
        this.model = model;
        this.problems = problems;
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(Nodes.fixedLabel(Text.of("range.from")), from, Nodes.fixedLabel(Text.of("range.to")), to);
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
        TextField field = Nodes.fixedWidth(Nodes.withId(new TextField(), id));
        Nodes.setTooltip(field, Text.of(hintKey));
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
        if (model.isLogPartial()) {
            problems.showInfo(Text.of("table.readingOlder"));
        }
        model.choose(
                from.getText(),
                to.getText(),
                outcome -> outcome.ifPresentOrElse(
                        problem -> {
                            problems.show(problem);
                            markInvalid(true);
                        },
                        this::showRange));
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
