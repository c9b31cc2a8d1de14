package app.tidemark.ui.shell;

import app.tidemark.model.EngineSettings;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.storage.ClassArchive;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Shown;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.slf4j.LoggerFactory;

/** The status bar, with Spark's state and the screen's status text. It also starts Spark. */
final class StatusBar extends HBox {
    private static final Duration AFTER_ROWS = Duration.ofMillis(500);
    private static final Duration WITH_NO_TABLE = Duration.ofMillis(2_500);
    private static final Duration AT_THE_LATEST = Duration.ofSeconds(10);
    private static final Duration LOOK = Duration.ofSeconds(2);

    private final Desk context;
    private final Notice notice;
    private final Lane starting;
    private final Runnable stopLooking;
    private final Label status = Ui.named(Ui.label(""), "status");
    private final Button spark = Ui.styled(
            Ui.button("spark-state", Text.of("spark.starting"), this::editEngine), Styles.FLAT, "spark-state");
    private ObservableValue<Optional<Shown>> current = new SimpleObjectProperty<>(Optional.empty());
    private boolean started;

    StatusBar(Desk context, Notice notice) {
        this.context = context;
        this.notice = notice;
        starting = context.tasks().newLane();
        spark.setGraphic(new Circle(4));
        Ui.hint(spark, Text.of("menu.engine"));
        // Starting Spark uses every CPU, so it waits until the first rows are shown, unless they need Spark.
        Runnable once = () -> {
            if (!started) {
                start();
            }
        };
        context.tasks().whenQuiet(AT_THE_LATEST, once).run();
        context.tasks()
                .whenQuiet(WITH_NO_TABLE, () -> {
                    if (current.getValue().isEmpty()) {
                        once.run();
                    }
                })
                .run();
        Runnable soon = context.tasks().whenQuiet(AFTER_ROWS, once);
        Listeners.onChange(
                () -> {
                    if (!started && !String.valueOf(status.getText()).isEmpty()) {
                        soon.run();
                    }
                },
                status.textProperty());
        // A cluster can become unreachable, and any later read restarts Spark, so poll its state.
        stopLooking = context.tasks().every(LOOK, () -> {
            if (started && !starting.busy().get() && context.services().engine().isReady() != isShownReady()) {
                show(isShownReady() ? Text.of("spark.stopped") : readyInWords(), !isShownReady());
            }
        });
        getStyleClass().add("status-strip");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(spark, Ui.spacer(), status);
    }

    void editEngine() {
        try {
            new EngineDialog(context).show(() -> {
                notice.clear();
                start();
            });
        } catch (Problem problem) {
            notice.showDismissible(problem);
        }
    }

    private void start() {
        started = true;
        show(Text.of("spark.starting"), false);
        starting.start(
                cancellation -> context.services().engine().awaitReady(cancellation), ready -> showReady(), problem -> {
                    show(Text.of("spark.failed"), false);
                    notice.say(
                            problem,
                            Ui.button("restart-engine", Text.of("action.retry"), () -> {
                                notice.clear();
                                start();
                            }),
                            Ui.button("edit-engine", Text.of("menu.engine"), this::editEngine),
                            notice.dismissButton());
                });
    }

    private void showReady() {
        LoggerFactory.getLogger(StatusBar.class).info("Spark is ready");
        show(readyInWords(), true);
        context.tasks()
                .newLane()
                .afterwards(() -> ClassArchive.ofThisApp()
                        .filter(archive -> !archive.isCurrent() && archive.canBeMade())
                        .ifPresent(ClassArchive::make));
    }

    private String readyInWords() {
        EngineSettings settings = context.services().engine().settings();
        return settings.usesCluster() ? Text.of("spark.readyOn", settings.master()) : Text.of("spark.ready");
    }

    private boolean isShownReady() {
        return spark.getStyleClass().contains("ready");
    }

    private void show(String state, boolean ready) {
        spark.setText(state);
        spark.getStyleClass().remove("ready");
        if (ready) {
            spark.getStyleClass().add("ready");
        }
    }

    void follow(ObservableValue<Optional<Shown>> shown) {
        current = shown;
        status.textProperty()
                .bind(current.flatMap(
                        pane -> pane.<ObservableValue<String>>map(Shown::status).orElse(new SimpleStringProperty(""))));
    }

    void close() {
        stopLooking.run();
        starting.cancel();
    }
}
