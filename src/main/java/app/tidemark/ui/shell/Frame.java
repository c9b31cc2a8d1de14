package app.tidemark.ui.shell;

import app.tidemark.model.Address;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.Typed;
import app.tidemark.storage.TypedPath;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.Shown;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.connect.ConnectionsDialog;
import app.tidemark.ui.lesson.LessonModel;
import app.tidemark.ui.lesson.LessonPanel;
import app.tidemark.ui.table.TablePane;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The window's whole content. It is rebuilt when the language changes. */
final class Frame implements AutoCloseable {
    private final Desk context;
    private final Notice notice;
    private final Workspace workspace;
    private final Panes panes;
    private final LessonModel lessons;
    private final BorderPane body = new BorderPane();
    private final MenuBar menus;
    private final StatusBar statusBar;
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private String lastTyped = "";

    Frame(Desk context, Notice notice, StatusBar statusBar, Consumer<String> chooseLanguage) {
        this.context = context;
        this.notice = notice;
        this.statusBar = statusBar;
        workspace = new Workspace(context, new Reporter());
        WindowActions actions = new WindowActions(this::askForPath, this::showLessons, this::connect, this::edit);
        panes = new Panes(context, workspace, actions);
        lessons = new LessonModel(context, panes);
        menus = new Menus(context, workspace, panes, actions).build(statusBar::editEngine, chooseLanguage);
        VBox main = new VBox(notice, Ui.growing(panes));
        main.setMinSize(0, 0);
        Node sidebar = new Sidebar(workspace, actions);
        // In the order in which the Tab key visits them.
        StackPane left = new StackPane();
        left.setMinHeight(0);
        body.setLeft(left);
        body.setCenter(main);
        body.setBottom(Ui.clutter(statusBar));
        presenting.bind(context.display().presenting());
        Listeners.watch(
                () -> Ui.fill(left, lessons.open().get() ? new LessonPanel(context, lessons) : Ui.clutter(sidebar)),
                lessons.open());
        Listeners.watch(
                () -> body.getStyleClass().setAll(presenting.get() ? List.of("presenting") : List.of()), presenting);
    }

    MenuBar menus() {
        return menus;
    }

    Region body() {
        return body;
    }

    ReadOnlyObjectProperty<Optional<Shown>> current() {
        return panes.shown();
    }

    /** Whether a tail, a statement, the automatic writer or a lesson is under way. */
    boolean isWorking() {
        return panes.isWorking() || lessons.isUnderWay();
    }

    void reopenLast() {
        workspace.reopenLast();
    }

    /** Opens tables, folders, or one lesson file. */
    void open(List<String> typed) {
        if (typed.size() == 1 && Typed.bare(typed.get(0)).matches("(?is).*\\.ya?ml")) {
            try {
                lessons.start(TypedPath.toOpen(typed.get(0)));
            } catch (Problem problem) {
                notice.showDismissible(problem);
            }
        } else {
            workspace.opener().open(typed);
        }
    }

    private void showLessons() {
        lessons.open().set(true);
    }

    private void askForPath() {
        PathField path = PathField.forFolder("open-path", Text.of("open.prompt"));
        path.text().set(lastTyped);
        Button connections = Ui.button("open-connections", Text.of("menu.connections"), Feather.CLOUD, () -> {
            path.getScene().getWindow().hide();
            connect("");
        });
        context.dialogs()
                .ask(
                        Text.of("open.title"),
                        Ui.column("form", Ui.muted(Text.of("open.hint")), path, connections),
                        Text.of("open.accept"),
                        () -> {
                            TypedPath.toCreate(
                                    path.text().get(), context.services().connections());
                            lastTyped = path.text().get();
                            open(List.of(lastTyped));
                        });
    }

    private void connect(String address) {
        showConnections(address, dialog -> dialog.show(Address.parse(address)));
    }

    private void edit(SourceConnection source) {
        showConnections("", dialog -> dialog.show(source));
    }

    private void showConnections(String address, Consumer<ConnectionsDialog> show) {
        try {
            show.accept(new ConnectionsDialog(context, new Connected(address)));
        } catch (Problem problem) {
            notice.showDismissible(problem);
        }
    }

    @Override
    public void close() {
        statusBar.close();
        lessons.close();
        panes.close();
        workspace.close();
    }

    private final class Connected implements ConnectionsDialog.Outcomes {
        private final String address;

        Connected(String address) {
            this.address = address;
        }

        @Override
        public void changed() {
            workspace.connectionsChanged();
        }

        @Override
        public void saved(ConnectionsDialog.Saved saved) {
            panes.current().get().ifPresent(TablePane::reconnect);
            Optional<String> selected = workspace.selected().get().map(TableLocation::toString);
            boolean onScreen = selected.filter(address::startsWith).isPresent();
            if (!saved.picked().isEmpty()) {
                workspace.show(saved.picked());
            } else if (saved.isNew() && address.isEmpty()) {
                workspace.opener().open(List.of(saved.connection().root()));
            } else if (!address.isEmpty() && !onScreen) {
                workspace.opener().open(List.of(address));
            }
        }

        @Override
        public void saved(SourceConnection source) {
            panes.reopen(source);
        }

        @Override
        public void secretNotKept(String name) {
            notice.say(Notice.Tone.WARNING, Text.of("connection.secretNotSaved", name), notice.dismissButton());
        }
    }

    private final class Reporter implements Workspace.Reports {
        @Override
        public void problem(Problem problem) {
            if (problem.offer().orElse(null) instanceof Problem.OpenTable offer) {
                String label = Text.of("open.offered", new TableLocation(offer.table()).name());
                List<String> paths = List.of(offer.table().toString());
                Button open = Ui.button(
                        "open-offered", label, () -> workspace.opener().open(paths));
                notice.say(problem, open, notice.dismissButton());
            } else if (problem.offer().orElse(null) instanceof Problem.Connect offer) {
                Button connect = Ui.button("connect", Text.of("menu.connections"), () -> connect(offer.address()));
                notice.say(problem, connect, notice.dismissButton());
            } else {
                notice.showDismissible(problem);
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
