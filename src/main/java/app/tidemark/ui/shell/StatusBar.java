package app.tidemark.ui.shell;

import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.storage.ClassArchive;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.table.TablePane;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.slf4j.LoggerFactory;

/** The strip at the window's foot: Spark's state, and what the screen has to say. It also starts Spark. */
final class StatusBar extends HBox {
    private static final Duration AFTER_ROWS = Duration.ofMillis(500);
    private static final Duration AT_THE_LATEST = Duration.ofMillis(2_500);

    private final Label status = Ui.named(Ui.label(""), "status");

    StatusBar(Desk desk, Consumer<Problem> failed) {
        Label spark = Ui.named(Ui.fixed(Text.of("spark.starting"), "spark-state"), "spark-state");
        spark.setGraphic(new Circle(4));
        Lane starting = desk.tasks().newLane();
        Runnable start = () -> starting.start(
                cancellation -> desk.services().engine().awaitReady(cancellation),
                ready -> showReady(desk, spark),
                problem -> {
                    spark.setText(Text.of("spark.failed"));
                    failed.accept(problem);
                });
        // Spark's start takes every processor that it can get, so it waits for the first rows, unless they need it.
        AtomicBoolean started = new AtomicBoolean();
        Runnable once = () -> {
            if (!started.getAndSet(true)) {
                start.run();
            }
        };
        desk.tasks().whenQuiet(AT_THE_LATEST, once).run();
        Runnable soon = desk.tasks().whenQuiet(AFTER_ROWS, once);
        Ui.onChange(
                () -> {
                    if (!started.get() && !String.valueOf(status.getText()).isEmpty()) {
                        soon.run();
                    }
                },
                status.textProperty());
        getStyleClass().add("status-strip");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(spark, Ui.spacer(), status);
    }

    private static void showReady(Desk desk, Label spark) {
        LoggerFactory.getLogger(StatusBar.class).info("Spark is ready");
        spark.setText(Text.of("spark.ready"));
        spark.getStyleClass().add("ready");
        desk.tasks()
                .newLane()
                .afterwards(() -> ClassArchive.ofThisApp()
                        .filter(archive -> !archive.isCurrent() && archive.canBeMade())
                        .ifPresent(ClassArchive::make));
    }

    void follow(ObservableValue<Optional<TablePane>> current) {
        status.textProperty()
                .bind(current.flatMap(pane ->
                        pane.<ObservableValue<String>>map(TablePane::status).orElse(new SimpleStringProperty(""))));
    }
}
