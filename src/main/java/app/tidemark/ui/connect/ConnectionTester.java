package app.tidemark.ui.connect;

import app.tidemark.model.Problem;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** A button that tests a connection as it is typed, the outcome, and a list of what the test found. */
abstract class ConnectionTester extends VBox {
    final Lane runner;
    final Notice outcome = new Notice("connection-outcome");
    final ListView<String> found = Ui.growing(Ui.styled(new ListView<>(), Styles.DENSE));

    ConnectionTester(Desk context, String startLabel, String cancelLabel, String emptyText) {
        runner = context.tasks().newLane();
        Button test = Ui.button("connection-test", "", this::toggle);
        test.setMaxWidth(Double.MAX_VALUE);
        runner.busy().subscribe(busy -> test.setText(busy ? cancelLabel : startLabel));
        found.setPlaceholder(Ui.paragraph(emptyText, "hint"));
        found.setPrefHeight(0);
        getStyleClass().add("form");
        getChildren().addAll(test, outcome, found);
    }

    /** Reads the form and starts the test. Throws a {@link Problem} if the form is not valid. */
    abstract void start();

    void cancel() {
        runner.cancel();
        outcome.clear();
    }

    final void reset() {
        runner.cancel();
        outcome.clear();
        found.getItems().clear();
    }

    private void toggle() {
        if (runner.busy().get()) {
            cancel();
            return;
        }
        reset();
        try {
            start();
        } catch (Problem problem) {
            outcome.say(problem);
        }
    }
}
