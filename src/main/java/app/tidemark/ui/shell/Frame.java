package app.tidemark.ui.shell;

import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.Typed;
import app.tidemark.storage.TypedPath;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.lesson.LessonModel;
import app.tidemark.ui.lesson.LessonPanel;
import app.tidemark.ui.table.TablePane;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** All that is in the window. It is built in one language, and built again for another. */
final class Frame implements AutoCloseable {
    private final Desk desk;
    private final Notice notice;
    private final Workspace workspace;
    private final Panes panes;
    private final LessonModel lessons;
    private final BorderPane body = new BorderPane();
    private final MenuBar menus;
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private String lastTyped = "";

    Frame(Desk desk, Notice notice, Node statusBar, Consumer<String> chooseLanguage) {
        this.desk = desk;
        this.notice = notice;
        workspace = new Workspace(desk, new Reporter());
        panes = new Panes(desk, workspace, this::askForPath, this::showLessons);
        lessons = new LessonModel(desk, panes);
        menus = new Menus(desk, workspace, panes, this::askForPath, this::showLessons, chooseLanguage).build();
        VBox main = new VBox(notice, Ui.growing(panes));
        main.setMinSize(0, 0);
        Node sidebar = new Sidebar(workspace, this::askForPath, this::showLessons);
        // In the order in which the Tab key visits them.
        StackPane left = new StackPane();
        left.setMinHeight(0);
        body.setLeft(left);
        body.setCenter(main);
        body.setBottom(Ui.clutter(statusBar));
        presenting.bind(desk.display().presenting());
        Ui.watch(
                () -> left.getChildren()
                        .setAll(lessons.open().get() ? new LessonPanel(desk, lessons) : Ui.clutter(sidebar)),
                lessons.open());
        Ui.watch(() -> body.getStyleClass().setAll(presenting.get() ? List.of("presenting") : List.of()), presenting);
    }

    MenuBar menus() {
        return menus;
    }

    Region body() {
        return body;
    }

    ReadOnlyObjectProperty<Optional<TablePane>> current() {
        return panes.current();
    }

    /** Whether a tail, a statement, the automatic writer or a lesson is under way. */
    boolean isWorking() {
        return panes.isWorking() || lessons.isUnderWay();
    }

    void reopenLast() {
        workspace.reopenLast();
    }

    /** Tables, folders, or one lesson's file. */
    void open(List<String> typed) {
        if (typed.size() == 1 && Typed.bare(typed.get(0)).matches("(?is).*\\.ya?ml")) {
            try {
                lessons.start(TypedPath.toOpen(typed.get(0)));
            } catch (Problem problem) {
                notice.say(problem, notice.dismissButton());
            }
        } else {
            workspace.open(typed);
        }
    }

    private void showLessons() {
        lessons.open().set(true);
    }

    private void askForPath() {
        PathField path = PathField.forFolder("open-path", Text.of("open.prompt"));
        path.text().set(lastTyped);
        desk.dialogs()
                .ask(
                        Text.of("open.title"),
                        Ui.column("form", Ui.paragraph(Text.of("open.hint"), Styles.TEXT_MUTED), path),
                        Text.of("open.accept"),
                        () -> {
                            TypedPath.toCreate(path.text().get());
                            lastTyped = path.text().get();
                            open(List.of(lastTyped));
                        });
    }

    @Override
    public void close() {
        lessons.close();
        panes.close();
        workspace.close();
    }

    private final class Reporter implements Workspace.Reports {
        @Override
        public void problem(Problem problem) {
            if (problem.offer().orElse(null) instanceof Problem.OpenTable offer) {
                String name = new TableLocation(offer.table()).name();
                notice.say(
                        problem,
                        Ui.button(
                                "open-offered",
                                Text.of("open.offered", name),
                                null,
                                () -> workspace.open(List.of(offer.table().toString()))),
                        notice.dismissButton());
            } else {
                notice.say(problem, notice.dismissButton());
            }
        }

        @Override
        public void remark(String text) {
            notice.say(Notice.Tone.WARNING, text, notice.dismissButton());
        }

        @Override
        public void clear() {
            notice.clear();
        }
    }
}
