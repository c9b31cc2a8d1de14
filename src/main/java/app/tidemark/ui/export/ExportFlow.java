package app.tidemark.ui.export;

import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.Format;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.storage.TypedPath;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.PathField;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Dialog;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Asks where to export a list, and shows the progress with a way to cancel. */
public record ExportFlow(Desk context) {
    private static final int ROWS_PER_REPORT = 5_000;

    public void start(ChangeList list, String name) {
        start(list, name, false, new SimpleBooleanProperty());
    }

    /** @param busy true until the export has ended or was dismissed, so that the screen does not close the list */
    public void start(ChangeList list, String name, boolean withFeedColumns, BooleanProperty busy) {
        ChoiceBox<String> kinds = Ui.named(
                new ChoiceBox<>(FXCollections.observableArrayList(
                        Text.of("export.csv"), Text.of("export.jsonl"), Text.of("export.parquet"))),
                "export-format");
        List<Format> formats = List.of(Format.CSV, Format.JSONL, Format.PARQUET);
        kinds.getSelectionModel().selectFirst();
        kinds.setAccessibleText(Text.of("export.format"));
        Supplier<Format> format = () -> formats.get(kinds.getSelectionModel().getSelectedIndex());
        Supplier<String> ending = () -> "." + format.get().ending();
        PathField path = PathField.forNewFile("export-path", Text.of("export.file"), () -> name + ending.get());
        StringProperty typed = path.text();
        typed.set(
                Path.of(System.getProperty("user.home")).resolve(name + ".csv").toString());
        Listeners.onChange(
                () -> typed.set(typed.get().replaceFirst("(?i)\\.(csv|jsonl|parquet)$", ending.get())),
                kinds.valueProperty());
        AtomicReference<@Nullable Path> overwriteWarnedFor = new AtomicReference<>();
        VBox form = Ui.column("form", Ui.muted(Text.of("export.description", list.rows())), kinds, path);
        busy.set(true);
        Lane runner = context.tasks().newLane();
        context.dialogs()
                .ask(Text.of("export.title"), form, Text.of("export.accept"), () -> {
                    Path file = TypedPath.toCreate(path.text().get());
                    Optional<Format> byName = Format.ofFile(file);
                    ExportFile target = new ExportFile(
                            byName.isPresent() ? file : Path.of(file + ending.get()),
                            byName.orElseGet(format),
                            withFeedColumns);
                    if (Files.exists(target.file())
                            && !target.file().equals(overwriteWarnedFor.getAndSet(target.file()))) {
                        throw Problem.of("problem.export.exists", target.file());
                    }
                    write(list, target, runner, busy);
                })
                .setOnHidden(event -> busy.set(runner.busy().get()));
    }

    private void write(ChangeList list, ExportFile target, Lane runner, BooleanProperty busy) {
        DoubleProperty progress = new SimpleDoubleProperty(0);
        StatePane content = new StatePane();
        content.showProgress(Text.of("export.working"), target.file().toString(), progress);
        content.setMinHeight(170);
        runner.start(
                cancellation -> {
                    context.services().changes().export(list, target, cancellation, rows -> {
                        if (rows % ROWS_PER_REPORT == 0 || rows == list.rows()) {
                            Lane.post(
                                    cancellation,
                                    () -> progress.set(rows == list.rows() ? -1 : (double) rows / list.rows()));
                        }
                    });
                    return target;
                },
                done -> {
                    String where = list.findings().gaps().isEmpty()
                            ? target.file().toString()
                            : Text.of(
                                    "export.skipped",
                                    target.file(),
                                    target.skippedNote().getFileName());
                    content.showMessage(Feather.CHECK_CIRCLE, Text.of("export.done", list.rows()), where);
                },
                content::showError);
        Platform.runLater(() -> {
            Dialog<ButtonType> dialog =
                    context.dialogs().tell(Text.of("export.title"), content, Text.of("action.cancel"));
            Button close = (Button) dialog.getDialogPane().lookup("#dialog-cancel");
            Listeners.watch(
                    () -> close.setText(Text.of(runner.busy().get() ? "action.cancel" : "action.close")),
                    runner.busy());
            dialog.setOnHidden(event -> {
                runner.cancel();
                busy.set(false);
            });
        });
    }
}
