package app.tidemark.ui;

import app.tidemark.model.Problem;
import app.tidemark.ui.common.Services;
import app.tidemark.ui.shell.Shell;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Opens the window, and waits until it is closed. */
public final class AppWindow {
    private AppWindow() {}

    public static void run(Services services, Optional<String> path) {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    Stage stage = new Stage();
                    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> closed.complete(null));
                    new Shell(services, stage).show(path);
                } catch (RuntimeException | LinkageError e) {
                    closed.completeExceptionally(e);
                }
            });
        } catch (RuntimeException | LinkageError e) {
            throw Problem.of("problem.noDisplay").causedBy(e);
        }
        closed.join();
    }
}
