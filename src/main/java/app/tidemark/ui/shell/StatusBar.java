package app.tidemark.ui.shell;

import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.table.TablePane;
import java.time.Duration;
import java.util.Optional;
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
    private final Label status = Ui.named(Ui.label(""), "status");

    StatusBar(Desk desk, Consumer<Problem> failed) {
        Label spark = Ui.named(Ui.fixed(Text.of("spark.starting"), "spark-state"), "spark-state");
        spark.setGraphic(new Circle(4));
        // Spark's start takes every processor that it can get, so it waits until the window has been drawn.
        desk.tasks()
                .whenQuiet(
                        Duration.ofMillis(200),
                        () -> desk.tasks()
                                .newLane()
                                .start(
                                        cancellation -> desk.services().engine().awaitReady(cancellation),
                                        ready -> {
                                            LoggerFactory.getLogger(StatusBar.class)
                                                    .info("Spark is ready");
                                            spark.setText(Text.of("spark.ready"));
                                            spark.getStyleClass().add("ready");
                                        },
                                        problem -> {
                                            spark.setText(Text.of("spark.failed"));
                                            failed.accept(problem);
                                        }))
                .run();
        getStyleClass().add("status-strip");
        setAlignment(Pos.CENTER_LEFT);
        getChildren().addAll(spark, Ui.spacer(), status);
    }

    void follow(ObservableValue<Optional<TablePane>> current) {
        status.textProperty()
                .bind(current.flatMap(pane ->
                        pane.<ObservableValue<String>>map(TablePane::status).orElse(new SimpleStringProperty(""))));
    }
}
