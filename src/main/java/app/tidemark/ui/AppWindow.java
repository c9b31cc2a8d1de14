package app.tidemark.ui;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.concurrent.Threads;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.ui.shell.MainWindow;
import app.tidemark.ui.state.AppServices;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.slf4j.LoggerFactory;

/** Opens the window, and waits until it is closed. */
public final class AppWindow {
    private AppWindow() {}

    public static void run(AppServices services, Optional<String> path) {
        Threads.daemon("warm-up").newThread(ChangeFeedService::warmUp).start();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        try {
            Platform.startup(() -> {
                try {
                    // Linux matches a window to its menu entry by this name, and macOS shows it beside Quit.
                    com.sun.glass.ui.Application.GetApplication().setName(Text.of("app.name"));
                    Stage stage = new Stage();
                    stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> closed.complete(null));
                    new MainWindow(services, stage).show(path);
                    CompletableFuture.runAsync(() -> logOpened(services.version()))
                            .exceptionally(failure -> null);
                } catch (RuntimeException | LinkageError e) {
                    closed.completeExceptionally(e);
                }
            });
        } catch (RuntimeException | LinkageError e) {
            throw ErrorCode.NO_DISPLAY.exception().causedBy(e);
        }
        closed.join();
    }

    private static void logOpened(String version) {
        LoggerFactory.getLogger(AppWindow.class)
                .info("Opened the window of Tidemark {} on Java {}", version, Runtime.version());
    }
}
