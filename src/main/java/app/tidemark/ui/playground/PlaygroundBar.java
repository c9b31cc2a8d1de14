package app.tidemark.ui.playground;

import app.tidemark.i18n.Text;
import app.tidemark.teach.PlaygroundAction;
import app.tidemark.teach.RowEdit;
import app.tidemark.text.Quantities;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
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

    public PlaygroundBar(UiContext context, TableModel table, Runnable reset) {
        model = new PlaygroundModel(
                context, table, problem -> context.dialogs().show(Text.of("playground.failed"), problem));
        HBox buttons = Nodes.row("buttons");
        MenuButton more =
                Nodes.fixedWidth(Nodes.withId(Nodes.menuButton(Text.of("playground.more")), "playground-more"));
        more.setPopupSide(Side.TOP);
        for (PlaygroundAction action : PlaygroundAction.values()) {
            String id = "playground-" + action.name().toLowerCase(Locale.ROOT);
            if (PlaygroundAction.ROW_LEVEL.contains(action)) {
                Ikon icon = ICONS.get(PlaygroundAction.ROW_LEVEL.indexOf(action));
                Nodes.add(buttons, Nodes.button(id, action.label(), icon, () -> model.submit(action)));
            } else {
                more.getItems().add(Nodes.menuItem(id, action.label(), () -> model.submit(action)));
            }
        }
        Runnable confirmReset = () -> {
            Label text = Nodes.paragraph(Text.of("playground.reset.text", table.location()));
            context.dialogs().ask(Text.of("playground.reset.title"), text, Text.of("playground.reset"), reset);
        };
        MenuItem again = Nodes.menuItem("playground-reset", Text.of("playground.reset"), confirmReset);
        more.getItems().addAll(new SeparatorMenuItem(), again);
        ToggleSwitch automatic = Nodes.fixedWidth(Nodes.withId(new ToggleSwitch(), "playground-auto"));
        automatic.selectedProperty().bindBidirectional(model.automatic());
        Label name = Nodes.switchLabel(automatic, Text.of("playground.automatic"));
        name.setMinWidth(0);
        Nodes.setTooltip(automatic, name.getText());
        buttons.getChildren().addAll(more, Nodes.spacer(), Nodes.hideOnPresent(name), automatic, intervalSlider());
        getStyleClass().add("playground-bar");
        getChildren().addAll(statement(), buttons);
    }

    private Node statement() {
        Label statement = Nodes.withId(Nodes.label("", "mono", "fact-name"), "playground-statement");
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(model.statement());
        whole.setWrapText(true);
        whole.setMaxWidth(600);
        statement.setTooltip(whole);
        Listeners.watch(
                () -> {
                    boolean writing = model.busy().get() && !model.automatic().get();
                    statement.setText(
                            writing
                                    ? Text.of("playground.writing")
                                    : model.statement().get());
                    Nodes.setShown(statement, !statement.getText().isEmpty());
                },
                model.busy(),
                model.statement());
        return statement;
    }

    private Node intervalSlider() {
        Slider slider = Nodes.stepSlider("playground-pace", Text.of("playground.pace"), INTERVALS.size());
        slider.setValue(INTERVALS.indexOf(model.interval().get()));
        slider.setPrefWidth(90);
        slider.setMinWidth(50);

        model.interval()
                .bind(slider.valueProperty().map(place -> INTERVALS.get((int) Math.round(place.doubleValue()))));
        Label words = Nodes.withId(Nodes.label("", "fact-name"), "playground-every");
        words.setPrefWidth(80);
        model.interval()
                .subscribe(every -> words.setText(Text.of("playground.every", Quantities.formatDuration(every))));
        return Nodes.row("buttons", slider, words);
    }

    public void submit(RowEdit edit) {
        model.submit(edit);
    }

    public boolean isWriting() {
        return model.automatic().get();
    }

    @Override
    public void close() {
        model.close();
    }
}
