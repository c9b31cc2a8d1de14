package app.tidemark.ui.state;

import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.settings.Settings;
import app.tidemark.settings.SettingsStore;
import app.tidemark.ui.task.LatestTaskRunner;
import app.tidemark.ui.task.TaskScheduler;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.application.Platform;

/** The window's copy of the settings. Changes are saved in the background, in order. */
public final class SettingsModel {
    private final SettingsStore store;
    private final LatestTaskRunner saveRunner;
    private final Consumer<TidemarkException> failed;
    private Settings settings = Settings.DEFAULT;
    private boolean reported;

    public SettingsModel(SettingsStore store, TaskScheduler tasks, Consumer<TidemarkException> failed) {
        this.store = store;
        this.saveRunner = tasks.newRunner();
        this.failed = failed;
        try {
            settings = store.load();
        } catch (TidemarkException problem) {
            reportOnce(problem);
        }
    }

    public Settings get() {
        return settings;
    }

    public void update(UnaryOperator<Settings> change) {
        settings = change.apply(settings);
        saveRunner.enqueue(() -> save(change));
    }

    /** Also waits until this and earlier changes are saved. Use it when the process is about to exit. */
    public void updateAndWait(UnaryOperator<Settings> change) {
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        update(change);
        saveRunner.enqueue(() -> saved.complete(true));
        saved.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
    }

    private void save(UnaryOperator<Settings> change) {
        try {
            store.update(change);
        } catch (TidemarkException problem) {
            reportOnce(problem);
        }
    }

    private void reportOnce(TidemarkException problem) {
        Platform.runLater(() -> {
            if (!reported) {
                reported = true;
                failed.accept(ExceptionTranslator.translate(problem));
            }
        });
    }
}
