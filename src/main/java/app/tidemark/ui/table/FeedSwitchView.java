package app.tidemark.ui.table;

import app.tidemark.edit.FeedPlan;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.ToggleSwitch;

/** The change data feed switch. It always shows the state in the log, and a click only opens a confirmation. */
final class FeedSwitchView extends HBox {
    private final Desk desk;
    private final TableModel table;
    private final Lane lane;
    private final ToggleSwitch toggle = Ui.whole(Ui.named(new ToggleSwitch(), "feed-switch"));
    private final Label state = Ui.named(Ui.fixed("", Styles.TEXT_MUTED), "feed-state");
    private boolean syncing;
    private boolean writing;

    FeedSwitchView(Desk desk, TableModel table) {
        this.desk = desk;
        this.table = table;
        lane = desk.tasks().newLane();
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(Ui.labelOf(toggle, Text.of("feed.label")), toggle, state);
        toggle.selectedProperty().addListener((selected, was, wanted) -> {
            if (!syncing) {
                Platform.runLater(() -> request(wanted));
            }
        });
        Listeners.watch(this::sync, table.timeline(), table.problem(), lane.busy());
    }

    private void sync() {
        boolean on = table.timeline()
                .get()
                .map(timeline -> timeline.table().feedOn())
                .orElse(false);
        syncing = true;
        toggle.setSelected(on);
        syncing = false;
        toggle.setDisable(writing && lane.busy().get());
        state.setText(Text.of(writing && lane.busy().get() ? "feed.writing" : on ? "feed.on" : "feed.off"));
        Ui.show(
                this,
                table.timeline().get().isPresent() && table.problem().get().isEmpty());
    }

    void request(boolean on) {
        sync();
        if (!lane.busy().get()) {
            writing = false;
            lane.start(cancellation -> desk.services().feed().plan(table.log(), on), this::confirm, this::fail);
        }
    }

    private void confirm(FeedPlan plan) {
        table.refresh();
        if (plan.changesNothing()) {
            return;
        }
        VBox points = Ui.named(Ui.column("form"), "feed-plan");
        plan.consequences()
                .forEach(sentence ->
                        Ui.add(points, Ui.styled(new HBox(Ui.fixed("•"), Ui.paragraph(sentence)), "buttons")));
        desk.dialogs().ask(plan.question(), points, Text.of(plan.on() ? "feed.accept.on" : "feed.accept.off"), () -> {
            writing = true;
            lane.start(
                    cancellation -> desk.services().feed().apply(table.log(), plan),
                    timeline -> table.refresh(),
                    this::fail);
        });
    }

    private void fail(Problem problem) {
        table.refresh();
        desk.dialogs().tell(Text.of("feed.failed"), problem);
    }
}
