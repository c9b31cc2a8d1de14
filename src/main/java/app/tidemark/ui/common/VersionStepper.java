package app.tidemark.ui.common;

import app.tidemark.model.Position;
import app.tidemark.model.PositionParser;
import app.tidemark.model.Problem;
import app.tidemark.model.Ranges;
import app.tidemark.model.Text;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import javafx.beans.property.LongProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Chooses one version of a table: by its number or time, a step at a time, or the latest. */
public final class VersionStepper extends HBox {
    /** @param refused receives the error when the typed text is not a version */
    public VersionStepper(String id, TableModel table, LongProperty version, Consumer<Problem> refused) {
        TextField field = Ui.whole(Ui.named(new TextField(), id + "-version"));
        field.setPrefWidth(90);
        Ui.hint(field, Text.of("range.to.hint"));
        field.setAccessibleText(Text.of("range.to.hint"));
        LongConsumer choose = wanted -> {
            version.set(Math.max(
                    table.now().first().version(), Math.min(table.now().latest().version(), wanted)));
            field.setText(Long.toString(version.get()));
        };
        Listeners.onCommit(field, typed -> {
            try {
                PositionParser parser = PositionParser.inLocalTime();
                choose.accept(Ranges.end(table.now(), typed.isBlank() ? Position.LATEST : parser.parse(typed)));
            } catch (Problem problem) {
                refused.accept(problem);
            }
        });
        Button latest = Ui.button(id + "-latest", "", () -> choose.accept(Long.MAX_VALUE));
        Listeners.watch(() -> field.setText(Long.toString(version.get())), version);
        Listeners.watch(
                () -> {
                    latest.setText(Text.of("data.latest", table.now().latest().version()));
                    latest.setDisable(version.get() == table.now().latest().version());
                },
                table.timeline(),
                version);
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_LEFT);
        Runnable back = () -> choose.accept(version.get() - 1);
        Runnable forward = () -> choose.accept(version.get() + 1);
        Button previous = Ui.iconButton(id + "-previous", Text.of("data.previous"), Feather.CHEVRON_LEFT, back);
        Button next = Ui.iconButton(id + "-next", Text.of("data.next"), Feather.CHEVRON_RIGHT, forward);
        Ui.add(this, field, previous, next, latest);
    }
}
