package app.tidemark.ui.shell;

import app.tidemark.ui.common.AppIcon;
import org.slf4j.LoggerFactory;
import static java.util.Objects.requireNonNull;

import app.tidemark.engine.Failures;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.settings.Settings;
import app.tidemark.storage.TypedPath;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Dialogs;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.Remembered;
import app.tidemark.ui.common.Services;
import app.tidemark.ui.common.Tasks;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.table.TablePane;
import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.Styles;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** The main window. */
public final class Shell {
    private static final double MIN_WIDTH = 1_100;
    private static final double MIN_HEIGHT = 640;

    private final Stage stage;
    private final Tasks tasks = new Tasks();
    private final Notice notice = new Notice("shell-notice");
    private final Desk desk;
    private final Workspace workspace;
    private final Panes panes;
    private final BooleanProperty dark;
    private String lastTyped = "";

    public Shell(Services services, Stage stage) {
        this.stage = stage;
        Remembered remembered =
                new Remembered(services.settings(), tasks, problem -> notice.say(problem, notice.dismissButton()));
        desk = new Desk(services, tasks, new Dialogs(stage), remembered);
        dark = new SimpleBooleanProperty(remembered.get().dark());
        workspace = new Workspace(desk, new Reporter());
        panes = new Panes(desk, workspace, this::askForPath);
    }

    /** @param path a table or folder to open, instead of the table that was open last */
    public void show(Optional<String> path) {
        Ui.watch(
                () -> Application.setUserAgentStylesheet(
                        (dark.get() ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()),
                dark);
        dark.addListener((value, was, now) -> desk.remembered().change(settings -> settings.withDark(now)));
        Thread.currentThread()
                .setUncaughtExceptionHandler((thread, failure) ->
                        Platform.runLater(() -> notice.say(Failures.explain(failure), notice.dismissButton())));
        VBox main = new VBox(notice, Ui.growing(panes));
        main.setMinSize(0, 0);
        BorderPane root = new BorderPane();
        // In the order in which the Tab key visits them.
        root.setLeft(new Sidebar(workspace, this::askForPath));
        root.setCenter(main);
        root.setTop(new Menus(desk, workspace, panes, dark, this::askForPath).build());
        root.setBottom(statusBar());
        Settings.Window saved = desk.remembered().get().window();
        Rectangle2D screen = javafx.stage.Screen.getPrimary().getVisualBounds();
        stage.setWidth(Math.min(Math.max(saved.width(), MIN_WIDTH), screen.getWidth()));
        stage.setHeight(Math.min(Math.max(saved.height(), MIN_HEIGHT), screen.getHeight()));
        Scene scene = new Scene(root);
        scene.getStylesheets()
                .add(requireNonNull(Shell.class.getResource("/app/tidemark/ui/tidemark.css"))
                        .toExternalForm());
        acceptDropsAndPastes(scene);
        stage.setScene(scene);
        stage.getIcons().setAll(AppIcon.allSizes());
        Ui.watch(
                () -> stage.setTitle(panes.current()
                        .get()
                        .map(pane -> Text.of("window.title", pane.name()))
                        .orElse(Text.of("app.name"))),
                panes.current());
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> close(saved));
        stage.setMaximized(saved.maximized());
        // Some Linux window managers shrink a new JavaFX window to its minimum, so at first that is its whole size.
        stage.setMinWidth(stage.getWidth());
        stage.setMinHeight(stage.getHeight());
        stage.show();
        tasks.whenQuiet(Duration.ofSeconds(1), () -> {
                    stage.setMinWidth(Math.min(MIN_WIDTH, screen.getWidth()));
                    stage.setMinHeight(Math.min(MIN_HEIGHT, screen.getHeight()));
                })
                .run();
        path.ifPresentOrElse(typed -> workspace.open(List.of(typed)), workspace::reopenLast);
    }

    private void close(Settings.Window atStart) {
        Settings.Window now = stage.isMaximized()
                ? new Settings.Window(atStart.width(), atStart.height(), true)
                : new Settings.Window(stage.getWidth(), stage.getHeight(), false);
        panes.close();
        workspace.close();
        desk.remembered().changeNow(settings -> settings.withWindow(now));
        tasks.close();
    }

    private Node statusBar() {
        Label spark = Ui.named(Ui.fixed(Text.of("spark.starting"), "spark-state"), "spark-state");
        spark.setGraphic(new Circle(4));
        // Spark's start takes every processor that it can get, so it waits until the window has been drawn.
        tasks.whenQuiet(
                        Duration.ofMillis(200),
                        () -> tasks.newLane()
                                .start(
                                        cancellation -> desk.services().engine().awaitReady(cancellation),
                                        ready -> {
                                            LoggerFactory.getLogger(Shell.class).info("Spark is ready");
spark.setText(Text.of("spark.ready"));
                                            spark.getStyleClass().add("ready");
                                        },
                                        problem -> {
                                            spark.setText(Text.of("spark.failed"));
                                            notice.say(problem);
                                        }))
                .run();
        Label status = Ui.named(Ui.label(""), "status");
        status.textProperty()
                .bind(panes.current()
                        .flatMap(pane -> pane.<ObservableValue<String>>map(TablePane::status)
                                .orElse(new SimpleStringProperty(""))));
        return Ui.row("status-strip", spark, Ui.spacer(), status);
    }

    private void acceptDropsAndPastes(Scene scene) {
        scene.setOnDragOver(event -> {
            if (!pathsIn(event.getDragboard()).isEmpty()) {
                event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            }
        });
        scene.setOnDragDropped(event -> {
            workspace.open(pathsIn(event.getDragboard()));
            event.setDropCompleted(true);
        });
        scene.setOnKeyPressed(event -> {
            if (event.isShortcutDown()
                    && event.getCode() == KeyCode.V
                    && !(scene.getFocusOwner() instanceof TextInputControl)) {
                workspace.open(pathsIn(Clipboard.getSystemClipboard()));
            }
        });
    }

    private static List<String> pathsIn(Clipboard board) {
        if (board.hasFiles()) {
            return board.getFiles().stream().map(File::getPath).toList();
        }
        return board.hasString()
                ? board.getString()
                        .lines()
                        .filter(line -> !line.isBlank())
                        .limit(Workspace.MAX_TABLES)
                        .toList()
                : List.of();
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
                            workspace.open(List.of(lastTyped));
                        });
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
