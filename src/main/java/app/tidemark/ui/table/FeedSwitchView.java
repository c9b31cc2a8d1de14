package app.tidemark.ui.table;

import app.tidemark.edit.FeedSwitchPlan;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.Timeline;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.ToggleSwitch;

/** The change data feed switch. It always shows the state in the log, and a click only opens a confirmation. */
final class FeedSwitchView extends HBox {
    private final UiContext context;
    private final TableModel table;
    private final LatestTaskRunner runner;
    private final ToggleSwitch toggle = Nodes.fixedWidth(Nodes.withId(new ToggleSwitch(), "feed-switch"));
    private final Label state = Nodes.withId(Nodes.fixedLabel("", Styles.TEXT_MUTED), "feed-state");
    private boolean syncing;
    private boolean writing;

    FeedSwitchView(UiContext context, TableModel table) {
        this.context = context;
        this.table = table;
        runner = context.tasks().newRunner();
        getStyleClass().add("buttons");
        setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(Nodes.switchLabel(toggle, Text.of("feed.label")), toggle, state);
        toggle.selectedProperty().addListener((selected, was, wanted) -> {
            if (!syncing) {
                Platform.runLater(() -> request(wanted));
            }
        });
        Listeners.watch(this::sync, table.timeline(), table.problem(), runner.busy());
    }

    private void sync() {
        Optional<Timeline> timeline = table.timeline().get();
        boolean on = timeline.isPresent() && timeline.get().table().feedOn();
        syncing = true;
        toggle.setSelected(on);
        syncing = false;
        toggle.setDisable(writing && runner.busy().get());
        state.setText(Text.of(writing && runner.busy().get() ? "feed.writing" : on ? "feed.on" : "feed.off"));
        Nodes.setShown(this, timeline.isPresent() && table.problem().get().isEmpty());
    }

    void request(boolean on) {
        sync();
        if (!runner.busy().get()) {
            writing = false;
            runner.start(cancellation -> context.services().feed().plan(table.log(), on), this::confirm, this::fail);
        }
    }

    private void confirm(FeedSwitchPlan plan) {
        table.refresh();
        if (plan.isNoOp()) {
            return;
        }
        VBox points = Nodes.withId(Nodes.column("form"), "feed-plan");
        plan.consequences()
                .forEach(sentence -> Nodes.add(
                        points, Nodes.styled(new HBox(Nodes.fixedLabel("•"), Nodes.paragraph(sentence)), "buttons")));
        context.dialogs()
                .ask(plan.question(), points, Text.of(plan.on() ? "feed.accept.on" : "feed.accept.off"), () -> {
                    writing = true;
                    runner.start(
                            cancellation -> context.services().feed().apply(table.log(), plan),
                            timeline -> table.refresh(),
                            this::fail);
                });
    }

    private void fail(TidemarkException problem) {
        table.refresh();
        context.dialogs().show(Text.of("feed.failed"), problem);
    }
}
