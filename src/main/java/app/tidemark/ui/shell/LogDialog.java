package app.tidemark.ui.shell;

import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Application;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Shows the end of the application's log file, and can open the file in another program. */
record LogDialog(Desk context) {
    private static final int LINES = 2_000;

    void show() {
        Path file = context.services().folders().logFile();
        ListView<String> lines = Ui.styled(Ui.growing(Ui.named(new ListView<>(), "log-lines")), "mono", Styles.DENSE);
        lines.setPlaceholder(Ui.label(Text.of("log.empty"), Styles.TEXT_MUTED));
        lines.setPrefHeight(400);
        lines.setAccessibleText(Text.of("menu.log"));
        Runnable open =
                () -> new Opener().getHostServices().showDocument(file.toUri().toString());
        Runnable copy = () -> Ui.copy(String.join("\n", lines.getItems()));
        HBox buttons = Ui.row(
                "buttons",
                Ui.button("log-open", Text.of("log.open"), Feather.EXTERNAL_LINK, open),
                Ui.button("log-copy", Text.of("action.copy"), Feather.COPY, copy));
        VBox content = Ui.column("form", Ui.muted(file.toString()), lines, buttons);
        content.setPrefWidth(900);
        context.dialogs().tell(Text.of("menu.log"), content);
        context.tasks()
                .newLane()
                .start(
                        cancellation -> read(file),
                        all -> {
                            lines.getItems().setAll(all.subList(Math.max(0, all.size() - LINES), all.size()));
                            lines.scrollTo(lines.getItems().size() - 1);
                        },
                        problem -> lines.setPlaceholder(Ui.paragraph(problem.inFull())));
    }

    private static List<String> read(Path file) {
        try {
            return Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** JavaFX offers the system's opener only through an application object. */
    private static final class Opener extends Application {
        @Override
        public void start(Stage stage) {
            throw new UnsupportedOperationException("Never launched");
        }
    }
}
