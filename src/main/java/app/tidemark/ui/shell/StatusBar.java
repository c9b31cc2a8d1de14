package app.tidemark.ui.shell;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.settings.EngineSettings;
import app.tidemark.storage.ClassDataArchive;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.table.ContentPane;
import app.tidemark.ui.task.LatestTaskRunner;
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
    private static final Duration START_DELAY_AFTER_ROWS = Duration.ofMillis(500);
    private static final Duration START_DELAY_WITHOUT_TABLE = Duration.ofMillis(2_500);
    private static final Duration MAX_START_DELAY = Duration.ofSeconds(10);
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    private final UiContext context;
    private final NoticeBar notice;
    private final LatestTaskRunner startRunner;
    private final Runnable stopPolling;
    private final Label status = Nodes.withId(Nodes.label(""), "status");
    private final Button spark = Nodes.styled(
            Nodes.button("spark-state", Text.of("spark.starting"), this::editEngine), Styles.FLAT, "spark-state");
    private ObservableValue<Optional<ContentPane>> current = new SimpleObjectProperty<>(Optional.empty());
    private boolean started;

    StatusBar(UiContext context, NoticeBar notice) {
        this.context = context;
        this.notice = notice;
        startRunner = context.tasks().newRunner();
        spark.setGraphic(new Circle(4));
        Nodes.setTooltip(spark, Text.of("menu.engine"));
        // Starting Spark uses every CPU, so it waits until the first rows are shown, unless they need Spark.
        Runnable once = () -> {
            if (!started) {
                start();
            }
        };
        context.tasks().debounce(MAX_START_DELAY, once).run();
        Runnable unlessTableIsOpen = () -> {
            if (current.getValue().isEmpty()) {
                once.run();
            }
        };
        context.tasks().debounce(START_DELAY_WITHOUT_TABLE, unlessTableIsOpen).run();
        Runnable soon = context.tasks().debounce(START_DELAY_AFTER_ROWS, once);
        status.textProperty().subscribe((before, text) -> {
            if (!started && !String.valueOf(text).isEmpty()) {
                soon.run();
            }
        });
        // A cluster can become unreachable, and any later read restarts Spark, so poll its state.
        stopPolling = context.tasks().every(POLL_INTERVAL, () -> {
            if (started
                    && !startRunner.busy().get()
                    && context.services().engine().isReady() != isShownReady()) {
                show(isShownReady() ? Text.of("spark.stopped") : readyText(), !isShownReady());
            }
        });
        getStyleClass().add("status-strip");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(spark, Nodes.spacer(), status);
    }

    void editEngine() {
        try {
            new EngineDialog(context).show(this::restart);
        } catch (TidemarkException problem) {
            notice.showDismissible(problem);
        }
    }

    private void start() {
        started = true;
        show(Text.of("spark.starting"), false);
        startRunner.start(context.services().engine()::awaitReady, ready -> showReady(), this::showFailure);
    }

    private void restart() {
        notice.clear();
        start();
    }

    private void showFailure(TidemarkException problem) {
        show(Text.of("spark.failed"), false);
        Button retry = Nodes.button("restart-engine", Text.of("action.retry"), this::restart);
        Button edit = Nodes.button("edit-engine", Text.of("menu.engine"), this::editEngine);
        notice.show(problem, retry, edit, notice.dismissButton());
    }

    private void showReady() {
        LoggerFactory.getLogger(StatusBar.class).info("Spark is ready");
        show(readyText(), true);
        context.tasks()
                .newRunner()
                .enqueue(() -> ClassDataArchive.ofThisApp()
                        .filter(archive -> !archive.isCurrent() && archive.canBeMade())
                        .ifPresent(ClassDataArchive::make));
    }

    private String readyText() {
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

    void bindTo(ObservableValue<Optional<ContentPane>> shown) {
        current = shown;
        status.textProperty()
                .bind(current.flatMap(pane ->
                        pane.<ObservableValue<String>>map(ContentPane::status).orElse(new SimpleStringProperty(""))));
    }

    void close() {
        stopPolling.run();
        startRunner.cancel();
    }
}
