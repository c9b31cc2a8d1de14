package app.tidemark.ui.common;

import app.tidemark.engine.Failures;
import app.tidemark.model.Problem;
import app.tidemark.settings.Settings;
import app.tidemark.settings.SettingsStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.application.Platform;

/** The window's copy of the settings. Changes are saved in the background, in order. */
public final class Remembered {
    private final SettingsStore store;
    private final Lane saving;
    private final Consumer<Problem> failed;
    private Settings settings = Settings.DEFAULT;
    private boolean complained;

    public Remembered(SettingsStore store, Tasks tasks, Consumer<Problem> failed) {
        this.store = store;
        this.saving = tasks.newLane();
        this.failed = failed;
        try {
            settings = store.load();
        } catch (Problem problem) {
            complain(problem);
        }
    }

    public Settings get() {
        return settings;
    }

    public void change(UnaryOperator<Settings> change) {
        settings = change.apply(settings);
        saving.afterwards(() -> save(change));
    }

    /** Also waits until this and earlier changes are saved. Use it when the process is about to exit. */
    public void changeNow(UnaryOperator<Settings> change) {
        CompletableFuture<Boolean> saved = new CompletableFuture<>();
        change(change);
        saving.afterwards(() -> saved.complete(true));
        saved.completeOnTimeout(false, 2, TimeUnit.SECONDS).join();
    }

    private void save(UnaryOperator<Settings> change) {
        try {
            store.update(change);
        } catch (Problem problem) {
            complain(problem);
        }
    }

    private void complain(Problem problem) {
        Platform.runLater(() -> {
            if (!complained) {
                complained = true;
                failed.accept(Failures.explain(problem));
            }
        });
    }
}
