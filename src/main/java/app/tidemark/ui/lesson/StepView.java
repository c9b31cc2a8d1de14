package app.tidemark.ui.lesson;

import app.tidemark.model.Text;
import app.tidemark.teach.lesson.Step;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Shows one step: its text, its statement or button, and its result once it is done. */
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
                () -> model.page().get().ifPresent(page -> model.turnTo(page.index() - 1)));
        // One button both runs and advances, so that Enter or a presenter's clicker can drive the whole lesson.
        go = Ui.styled(Ui.growing(Ui.button("lesson-go", "", () -> onGo.run())), Styles.ACCENT);
        go.setMaxWidth(Double.MAX_VALUE);
        progress.setMaxWidth(Double.MAX_VALUE);
        progress.accessibleTextProperty().bind(count.textProperty());
        Button restart = Ui.iconButton(
                "lesson-restart",
                Text.of("lesson.restart"),
                Feather.ROTATE_CCW,
                () -> model.page().get().ifPresent(page -> model.start(page.lesson())));
        Ui.add(
                this,
                Ui.row("lesson-progress", Ui.whole(count), Ui.growing(progress), restart),
                scroll,
                Ui.row("lesson-buttons", back, go));
        // A step's result is at the bottom, so scroll down to it.
        Listeners.onChange(
                () -> scroll.setVvalue(
                        model.page().get().filter(StepView::hasOutcome).isPresent() ? 1 : 0),
                body.heightProperty());
    }

    private static boolean hasOutcome(LessonModel.Page page) {
        return (page.step().hasAction() && page.result().isPresent())
                || page.problem().isPresent();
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
            Ui.fill(body, Prose.words(page.lesson().about()), Ui.muted(Text.of("lesson.preparing")));
            return;
        }
        body.getChildren().setAll(Prose.words(step.say()));
        if (!page.statement().isEmpty()) {
            Node statement = Ui.named(Prose.statement(page.statement()), "lesson-statement");
            body.getChildren().add(Ui.withCopyMenu(statement, page.statement()));
        }
        page.problem()
                .ifPresent(problem ->
                        body.getChildren().add(Notice.of("lesson-problem", Notice.Tone.ERROR, problem.inFull())));
        page.result().ifPresent(result -> showResult(step, result));
    }

    /** The button is never disabled, because it would lose the keyboard's focus. */
    private void showButton(LessonModel.Page page, boolean idle) {
        boolean done = page.phase() == LessonModel.Phase.DONE;
        boolean ready = idle && (done || page.step().hasAction());
        go.setOpacity(ready ? 1 : 0.6);
        if (!ready) {
            setButton(Text.of("lesson.working"), null, () -> {});
        } else if (!done) {
            String label =
                    page.step().live().map(order -> order.action().label()).orElse(Text.of("sql.run"));
            setButton(label, Feather.PLAY, model::run);
        } else if (page.isLast()) {
            setButton(Text.of("lesson.finish"), Feather.CHECK, model::leave);
        } else {
            setButton(Text.of("lesson.next"), Feather.ARROW_RIGHT, () -> model.turnTo(page.index() + 1));
        }
    }

    private void setButton(String label, @Nullable Feather icon, Runnable action) {
        go.setText(label);
        go.setGraphic(icon == null ? null : new FontIcon(icon));
        onGo = action;
    }

    private void showResult(Step step, LessonModel.Result result) {
        if (!step.then().isEmpty()) {
            body.getChildren().add(Ui.named(Ui.styled(Prose.words(step.then()), "outcome"), "lesson-then"));
        }
        if (result.byLearner()) {
            String text = Text.of(result.differences().isEmpty() ? "lesson.doneByUser" : "lesson.doneDifferently");
            Ui.add(body, Notice.of("lesson-noticed", Notice.Tone.INFO, text));
        } else if (!result.differences().isEmpty()) {
            String text = Text.of("lesson.differs") + "\n" + String.join("\n", result.differences());
            Ui.add(body, Notice.of("lesson-differs", Notice.Tone.WARNING, text));
        }
    }
}
