package app.tidemark.ui.lesson;

import app.tidemark.model.Text;
import app.tidemark.teach.lesson.Step;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One step: what it says, its statement or button, and once it is done, what changed. */
final class StepView extends VBox {
    private final LessonModel model;
    private final VBox body = Ui.named(Ui.column("lesson-body"), "lesson-step");
    private final ScrollPane scroll = Ui.growing(Ui.scrolling(body));
    private final Button back;
    private final Button go;
    private final Label count = Ui.named(Ui.label("", "fact-name"), "lesson-count");
    private final ProgressBar progress = Ui.styled(new ProgressBar(0), Styles.SMALL);
    private Runnable onGo = () -> {};
    private int shownIndex = -1;

    StepView(LessonModel model) {
        this.model = model;
        back = Ui.button(
                "lesson-back",
                Text.of("lesson.back"),
                null,
                () -> model.page().get().ifPresent(page -> model.turnTo(page.index() - 1)));
        // One button for both, so that Enter or a presenter's clicker can take a class through the whole lesson.
        go = Ui.styled(Ui.growing(Ui.button("lesson-go", "", null, () -> onGo.run())), Styles.ACCENT);
        go.setMaxWidth(Double.MAX_VALUE);
        progress.setMaxWidth(Double.MAX_VALUE);
        progress.accessibleTextProperty().bind(count.textProperty());
        Button restart = Ui.iconButton(
                "lesson-restart",
                Text.of("lesson.restart"),
                Feather.ROTATE_CCW,
                () -> model.page().get().ifPresent(page -> model.start(page.lesson())));
        getChildren()
                .addAll(
                        Ui.row("lesson-progress", Ui.whole(count), Ui.growing(progress), restart),
                        scroll,
                        Ui.row("lesson-buttons", back, go));
        // What a step has come to stands last, and must be seen.
        Ui.onChange(
                () -> scroll.setVvalue(
                        model.page()
                                        .get()
                                        .filter(page -> (page.step().hasAction()
                                                        && page.result().isPresent())
                                                || page.problem().isPresent())
                                        .isPresent()
                                ? 1
                                : 0),
                body.heightProperty());
    }

    void forward() {
        onGo.run();
    }

    void backward() {
        back.fire();
    }

    void show(LessonModel.Page page) {
        Step step = page.step();
        boolean idle = page.phase() == LessonModel.Phase.WAITING || page.phase() == LessonModel.Phase.DONE;
        count.setText(
                Text.of("lesson.count", page.index() + 1, page.lesson().steps().size()));
        progress.setProgress((page.index() + (page.result().isPresent() ? 1.0 : 0))
                / page.lesson().steps().size());
        back.setDisable(page.index() == 0 || !idle);
        showButton(page, idle);
        if (page.index() != shownIndex || page.phase() == LessonModel.Phase.PREPARING) {
            shownIndex = page.index();
            Platform.runLater(go::requestFocus);
        }
        if (page.phase() == LessonModel.Phase.PREPARING) {
            body.getChildren()
                    .setAll(
                            Prose.words(page.lesson().about()),
                            Ui.paragraph(Text.of("lesson.preparing"), Styles.TEXT_MUTED));
            return;
        }
        body.getChildren().setAll(Prose.words(step.say()));
        if (!page.statement().isEmpty()) {
            Node statement = Ui.named(Prose.statement(page.statement()), "lesson-statement");
            statement.setOnContextMenuRequested(event -> new ContextMenu(
                            Ui.item(Text.of("action.copy"), () -> Ui.copy(page.statement())))
                    .show(statement, event.getScreenX(), event.getScreenY()));
            body.getChildren().add(statement);
        }
        page.problem()
                .ifPresent(problem ->
                        body.getChildren().add(notice("lesson-problem", Notice.Tone.ERROR, problem.inFull())));
        page.result().ifPresent(result -> showResult(step, result));
    }

    /** The button is never disabled, because it would lose the keyboard's focus. */
    private void showButton(LessonModel.Page page, boolean idle) {
        boolean done = page.phase() == LessonModel.Phase.DONE;
        boolean ready = idle && (done || page.step().hasAction());
        go.setText(
                !ready
                        ? Text.of("lesson.working")
                        : done
                                ? Text.of(page.isLast() ? "lesson.finish" : "lesson.next")
                                : page.step()
                                        .live()
                                        .map(order -> order.action().label())
                                        .orElse(Text.of("sql.run")));
        go.setGraphic(
                !ready
                        ? null
                        : new FontIcon(!done ? Feather.PLAY : page.isLast() ? Feather.CHECK : Feather.ARROW_RIGHT));
        go.setOpacity(ready ? 1 : 0.6);
        onGo = !ready
                ? () -> {}
                : !done ? model::run : page.isLast() ? model::leave : () -> model.turnTo(page.index() + 1);
    }

    private void showResult(Step step, LessonModel.Result result) {
        if (!step.then().isEmpty()) {
            body.getChildren().add(Ui.named(Ui.styled(Prose.words(step.then()), "outcome"), "lesson-then"));
        }
        if (result.byLearner()) {
            body.getChildren()
                    .add(notice(
                            "lesson-noticed",
                            Notice.Tone.INFO,
                            Text.of(result.differences().isEmpty() ? "lesson.noticed" : "lesson.ownWay")));
        } else if (!result.differences().isEmpty()) {
            body.getChildren()
                    .add(notice(
                            "lesson-differs",
                            Notice.Tone.WARNING,
                            Text.of("lesson.differs") + "\n" + String.join("\n", result.differences())));
        }
    }

    private static Node notice(String id, Notice.Tone tone, String text) {
        Notice notice = new Notice(id);
        notice.say(tone, text);
        return notice;
    }
}
