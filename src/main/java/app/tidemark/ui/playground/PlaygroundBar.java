package app.tidemark.ui.playground;

import app.tidemark.model.Quantities;
import app.tidemark.model.Text;
import app.tidemark.teach.Move;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.ToggleSwitch;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The bar under the playground's screens, with the buttons that write commits. */
public final class PlaygroundBar extends VBox implements AutoCloseable {
    private static final List<Duration> INTERVALS = LongStream.of(10_000, 5_000, 3_000, 2_000, 1_000, 500)
            .mapToObj(Duration::ofMillis)
            .toList();
    private static final List<Ikon> ICONS = List.of(Feather.PLUS, Feather.EDIT_2, Feather.MINUS, Feather.GIT_MERGE);

    private final PlaygroundModel model;

    public PlaygroundBar(Desk context, TableModel table, Runnable reset) {
        model = new PlaygroundModel(
                context, table, problem -> context.dialogs().tell(Text.of("playground.failed"), problem));
        HBox buttons = Ui.row("buttons");
        MenuButton more = Ui.whole(Ui.named(Ui.menuButton(Text.of("playground.more")), "playground-more"));
        more.setPopupSide(Side.TOP);
        for (Move move : Move.values()) {
            String id = "playground-" + move.name().toLowerCase(Locale.ROOT);
            if (Move.EVERYDAY.contains(move)) {
                Ui.add(
                        buttons,
                        Ui.button(id, move.label(), ICONS.get(Move.EVERYDAY.indexOf(move)), () -> model.make(move)));
            } else {
                MenuItem item = Ui.item(move.label(), () -> model.make(move));
                item.setId(id);
                more.getItems().add(item);
            }
        }
        Runnable confirmReset = () -> {
            Label text = Ui.paragraph(Text.of("playground.reset.text", table.location()));
            context.dialogs().ask(Text.of("playground.reset.title"), text, Text.of("playground.reset"), reset);
        };
        MenuItem again = Ui.item(Text.of("playground.reset"), confirmReset);
        again.setId("playground-reset");
        more.getItems().addAll(new SeparatorMenuItem(), again);
        ToggleSwitch automatic = Ui.whole(Ui.named(new ToggleSwitch(), "playground-auto"));
        automatic.selectedProperty().bindBidirectional(model.automatic());
        Label name = Ui.labelOf(automatic, Text.of("playground.automatic"));
        name.setMinWidth(0);
        Ui.hint(automatic, name.getText());
        buttons.getChildren().addAll(more, Ui.spacer(), Ui.clutter(name), automatic, pace());
        getStyleClass().add("playground-bar");
        getChildren().addAll(statement(), buttons);
    }

    private Node statement() {
        Label statement = Ui.named(Ui.label("", "mono", "fact-name"), "playground-statement");
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(model.statement());
        whole.setWrapText(true);
        whole.setMaxWidth(600);
        statement.setTooltip(whole);
        Listeners.watch(
                () -> {
                    statement.setText(
                            model.busy().get() && !model.automatic().get()
                                    ? Text.of("playground.writing")
                                    : model.statement().get());
                    Ui.show(statement, !statement.getText().isEmpty());
                },
                model.busy(),
                model.statement());
        return statement;
    }

    private Node pace() {
        Slider slider = Ui.stepSlider("playground-pace", Text.of("playground.pace"), INTERVALS.size());
        slider.setValue(INTERVALS.indexOf(model.interval().get()));
        slider.setPrefWidth(90);
        slider.setMinWidth(50);

        model.interval()
                .bind(slider.valueProperty().map(place -> INTERVALS.get((int) Math.round(place.doubleValue()))));
        Label words = Ui.named(Ui.label("", "fact-name"), "playground-every");
        words.setPrefWidth(80);
        words.textProperty()
                .bind(model.interval().map(interval -> Text.of("playground.every", Quantities.inWords(interval))));
        return Ui.row("buttons", slider, words);
    }

    public void make(RowEdit edit) {
        model.make(edit);
    }

    public boolean isWriting() {
        return model.automatic().get();
    }

    @Override
    public void close() {
        model.close();
    }
}
