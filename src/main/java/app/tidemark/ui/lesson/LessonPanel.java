package app.tidemark.ui.lesson;

import app.tidemark.model.Language;
import app.tidemark.model.Text;
import app.tidemark.storage.TypedPath;
import app.tidemark.teach.lesson.Lesson;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Replaces the sidebar, and shows the list of lessons or the open lesson. */
public final class LessonPanel extends VBox {
    private final Desk context;
    private final LessonModel model;
    private final StepView step;
    private final Label title = Ui.named(Ui.paragraph("", "panel-title"), "lesson-title");
    private final Notice refusal = new Notice("lesson-refusal");
    private final Node list;

    public LessonPanel(Desk context, LessonModel model) {
        this.context = context;
        this.model = model;
        step = Ui.growing(new StepView(model));
        list = Ui.growing(list());
        getStyleClass().add("lesson-panel");
        Button all = Ui.iconButton("lesson-list", Text.of("lesson.all"), Feather.LIST, model::leave);
        title.setMaxWidth(Double.MAX_VALUE);
        BooleanProperty open = model.open();
        Button close = Ui.iconButton("lesson-close", Text.of("lesson.close"), Feather.X, () -> open.set(false));
        HBox head = Ui.row("lesson-head", Ui.growing(title), all, close);
        model.page().subscribe(page -> {
            title.setText(page.map(now -> now.lesson().title()).orElse(Text.of("lesson.title")));
            Ui.show(all, page.isPresent());
            Node content = page.isPresent() ? step : list;
            if (!getChildren().contains(content)) {
                getChildren().setAll(head, refusal, content);
            }
            page.ifPresent(step::show);
        });
        model.refusal().subscribe(problem -> problem.ifPresentOrElse(refusal::say, refusal::clear));
        // A presenter's clicker sends these.
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (model.isUnderWay() && (event.getCode() == KeyCode.PAGE_DOWN || event.getCode() == KeyCode.PAGE_UP)) {
                (event.getCode() == KeyCode.PAGE_DOWN ? (Runnable) step::forward : (Runnable) step::backward).run();
                event.consume();
            }
        });
    }

    private Node list() {
        VBox lessons = Ui.column("lesson-choices");
        for (Lesson lesson : Lesson.builtIn(Language.current())) {
            int number = lessons.getChildren().size() + 1;
            Button button = Ui.styled(
                    Ui.button("lesson-" + number, lesson.title(), () -> model.start(lesson)),
                    Styles.FLAT,
                    "lesson-choice");
            button.setGraphic(Ui.fixed(Text.of("number", number), "lesson-number"));
            Ui.hint(button, lesson.about());
            button.setWrapText(true);
            button.setMinWidth(0);
            button.setMaxWidth(Double.MAX_VALUE);
            lessons.getChildren().add(button);
        }
        return Ui.scrolling(Ui.column(
                "lesson-body",
                Ui.muted(Text.of("lesson.intro")),
                lessons,
                Ui.button("lesson-open", Text.of("lesson.open"), Feather.FILE_TEXT, this::askForFile)));
    }

    private void askForFile() {
        PathField path = PathField.forFile("lesson-path", Text.of("open.prompt"));
        Runnable open = () -> model.start(TypedPath.toOpen(path.text().get()));
        String title = Text.of("lesson.open.title");
        context.dialogs().ask(title, Text.of("lesson.open.text"), path, Text.of("open.accept"), open);
    }
}
