package app.tidemark.ui.shell;

import app.tidemark.i18n.Text;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.apache.commons.io.function.Uncheck;
import org.kordamp.ikonli.feather.Feather;

/** Shows the end of the application's log file, and can open the file in another program. */
record LogDialog(UiContext context) {
    private static final int LINES = 2_000;

    void show() {
        Path file = context.services().folders().logFile();
        ListView<String> lines =
                Nodes.styled(Nodes.growing(Nodes.withId(new ListView<>(), "log-lines")), "mono", Styles.DENSE);
        lines.setPlaceholder(Nodes.label(Text.of("log.empty"), Styles.TEXT_MUTED));
        lines.setPrefHeight(400);
        lines.setAccessibleText(Text.of("menu.log"));
        Runnable open =
                () -> new Opener().getHostServices().showDocument(file.toUri().toString());
        Runnable copy = () -> Nodes.copy(String.join("\n", lines.getItems()));
        HBox buttons = Nodes.row(
                "buttons",
                Nodes.button("log-open", Text.of("log.open"), Feather.EXTERNAL_LINK, open),
                Nodes.button("log-copy", Text.of("action.copy"), Feather.COPY, copy));
        VBox content = Nodes.column("form", Nodes.muted(file.toString()), lines, buttons);
        content.setPrefWidth(900);
        context.dialogs().show(Text.of("menu.log"), content);
        LatestTaskRunner runner = context.tasks().newRunner();
        runner.start(
                cancellation -> Files.exists(file) ? Uncheck.apply(Files::readAllLines, file) : List.<String>of(),
                all -> {
                    lines.getItems().setAll(all.subList(Math.max(0, all.size() - LINES), all.size()));
                    lines.scrollTo(lines.getItems().size() - 1);
                },
                problem -> lines.setPlaceholder(Nodes.paragraph(problem.fullMessage())));
    }

    /** JavaFX offers the system's opener only through an application object. */
    private static final class Opener extends Application {
        @Override
        public void start(Stage stage) {
            throw new UnsupportedOperationException("Never launched");
        }
    }
}
