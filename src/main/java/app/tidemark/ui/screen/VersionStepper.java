package app.tidemark.ui.screen;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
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
    public VersionStepper(String id, TableModel table, LongProperty version, Consumer<TidemarkException> refused) {
        TextField field = Nodes.fixedWidth(Nodes.withId(new TextField(), id + "-version"));
        field.setPrefWidth(90);
        Nodes.setTooltip(field, Text.of("range.to.hint"));
        field.setAccessibleText(Text.of("range.to.hint"));
        LongConsumer choose = wanted -> {
            version.set(Math.max(table.current().first().version(), Math.min(table.latestVersion(), wanted)));
            field.setText(Long.toString(version.get()));
        };
        Listeners.onCommit(field, typed -> {
            try {
                VersionSpecParser parser = VersionSpecParser.inLocalTime();
                choose.accept(VersionResolver.end(
                        table.current(), typed.isBlank() ? VersionSpec.LATEST : parser.parse(typed)));
            } catch (TidemarkException problem) {
                refused.accept(problem);
            }
        });
        Button latest = Nodes.button(id + "-latest", "", () -> choose.accept(Long.MAX_VALUE));
        Listeners.watch(() -> field.setText(Long.toString(version.get())), version);
        Listeners.watch(
                () -> {
                    latest.setText(Text.of("data.latest", table.latestVersion()));
                    latest.setDisable(version.get() == table.latestVersion());
                },
                table.timeline(),
                version);
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_LEFT);
        Runnable back = () -> choose.accept(version.get() - 1);
        Runnable forward = () -> choose.accept(version.get() + 1);
        Button previous = Nodes.iconButton(id + "-previous", Text.of("data.previous"), Feather.CHEVRON_LEFT, back);
        Button next = Nodes.iconButton(id + "-next", Text.of("data.next"), Feather.CHEVRON_RIGHT, forward);
        Nodes.add(this, field, previous, next, latest);
    }
}
