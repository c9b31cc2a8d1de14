package app.tidemark.ui.playground;

import app.tidemark.model.Quantities;
import app.tidemark.model.Text;
import app.tidemark.teach.Playground;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.controlsfx.control.ToggleSwitch;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The strip under the playground's screens. */
public final class PlaygroundBar extends HBox implements AutoCloseable {
    private static final List<Duration> INTERVALS =
            Stream.of(1, 2, 5, 10).map(seconds -> Duration.ofSeconds(seconds)).toList();

    private final PlaygroundModel model;

    public PlaygroundBar(Desk desk, TableModel table, Runnable reset) {
        model = new PlaygroundModel(desk, table, problem -> desk.dialogs().tell(Text.of("playground.failed"), problem));
        Label statement = Ui.growing(Ui.named(Ui.label("", "mono", "fact-name"), "playground-statement"));
        statement.setMaxWidth(Double.MAX_VALUE);
        statement.setPrefWidth(10);
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(model.statement());
        whole.setWrapText(true);
        whole.setMaxWidth(600);
        Ui.watch(
                () -> {
                    statement.setText(
                            model.busy().get() && !model.automatic().get()
                                    ? Text.of("playground.writing")
                                    : model.statement().get());
                    statement.setTooltip(model.statement().get().isEmpty() ? null : whole);
                },
                model.busy(),
                model.statement());
        ToggleSwitch automatic = Ui.whole(Ui.named(new ToggleSwitch(), "playground-auto"));
        automatic.selectedProperty().bindBidirectional(model.automatic());
        MenuButton pace = Ui.whole(Ui.named(new MenuButton(), "playground-pace"));
        pace.textProperty().bind(model.interval().map(PlaygroundBar::pace));
        INTERVALS.forEach(interval -> pace.getItems()
                .add(Ui.item(pace(interval), () -> model.interval().set(interval))));
        getStyleClass().add("playground-bar");
        setAlignment(Pos.CENTER_LEFT);
        getChildren()
                .addAll(
                        move(Playground.Move.INSERT, "playground.insert", Feather.PLUS),
                        move(Playground.Move.UPDATE, "playground.update", Feather.EDIT_2),
                        move(Playground.Move.DELETE, "playground.delete", Feather.MINUS),
                        move(Playground.Move.MERGE, "playground.merge", Feather.GIT_MERGE),
                        statement,
                        Ui.labelOf(automatic, Text.of("playground.automatic")),
                        automatic,
                        pace,
                        Ui.button(
                                "playground-reset",
                                Text.of("playground.reset"),
                                null,
                                () -> desk.dialogs()
                                        .ask(
                                                Text.of("playground.reset.title"),
                                                Ui.paragraph(Text.of("playground.reset.text", table.location())),
                                                Text.of("playground.reset"),
                                                reset)));
    }

    private static String pace(Duration interval) {
        return Text.of("playground.every", Quantities.inWords(interval));
    }

    private Button move(Playground.Move move, String key, Ikon icon) {
        return Ui.button(
                "playground-" + move.name().toLowerCase(Locale.ROOT), Text.of(key), icon, () -> model.make(move));
    }

    public boolean isWriting() {
        return model.automatic().get();
    }

    @Override
    public void close() {
        model.close();
    }
}
