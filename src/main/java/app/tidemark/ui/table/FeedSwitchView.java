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
    private final Desk context;
    private final TableModel table;
    private final Lane runner;
    private final ToggleSwitch toggle = Ui.whole(Ui.named(new ToggleSwitch(), "feed-switch"));
    private final Label state = Ui.named(Ui.fixed("", Styles.TEXT_MUTED), "feed-state");
    private boolean syncing;
    private boolean writing;

    FeedSwitchView(Desk context, TableModel table) {
        this.context = context;
        this.table = table;
        runner = context.tasks().newLane();
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(Ui.labelOf(toggle, Text.of("feed.label")), toggle, state);
        toggle.selectedProperty().addListener((selected, was, wanted) -> {
            if (!syncing) {
                Platform.runLater(() -> request(wanted));
            }
        });
        Listeners.watch(this::sync, table.timeline(), table.problem(), runner.busy());
    }

    private void sync() {
        boolean on = table.timeline()
                .get()
                .map(timeline -> timeline.table().feedOn())
                .orElse(false);
        syncing = true;
        toggle.setSelected(on);
        syncing = false;
        toggle.setDisable(writing && runner.busy().get());
        state.setText(Text.of(writing && runner.busy().get() ? "feed.writing" : on ? "feed.on" : "feed.off"));
        Ui.show(
                this,
                table.timeline().get().isPresent() && table.problem().get().isEmpty());
    }

    void request(boolean on) {
        sync();
        if (!runner.busy().get()) {
            writing = false;
            runner.start(cancellation -> context.services().feed().plan(table.log(), on), this::confirm, this::fail);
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
        context.dialogs()
                .ask(plan.question(), points, Text.of(plan.on() ? "feed.accept.on" : "feed.accept.off"), () -> {
                    writing = true;
                    runner.start(
                            cancellation -> context.services().feed().apply(table.log(), plan),
                            timeline -> table.refresh(),
                            this::fail);
                });
    }

    private void fail(Problem problem) {
        table.refresh();
        context.dialogs().tell(Text.of("feed.failed"), problem);
    }
}
