package app.tidemark.ui.connect;

import app.tidemark.error.TidemarkException;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** A button that tests a connection as it is typed, the outcome, and a list of what the test found. */
abstract class ConnectionTester extends VBox {
    final LatestTaskRunner runner;
    final NoticeBar outcome = new NoticeBar("connection-outcome");
    final ListView<String> found = Nodes.growing(Nodes.styled(new ListView<>(), Styles.DENSE));

    ConnectionTester(UiContext context, String startLabel, String cancelLabel, String emptyText) {
        runner = context.tasks().newRunner();
        Button test = Nodes.button("connection-test", "", this::toggle);
        test.setMaxWidth(Double.MAX_VALUE);
        runner.busy().subscribe(busy -> test.setText(busy ? cancelLabel : startLabel));
        found.setPlaceholder(Nodes.paragraph(emptyText, "hint"));
        found.setPrefHeight(0);
        getStyleClass().add("form");
        getChildren().addAll(test, outcome, found);
    }

    /** Reads the form and starts the test. Throws a {@link TidemarkException} if the form is not valid. */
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
        } catch (TidemarkException problem) {
            outcome.show(problem);
        }
    }
}
