package app.tidemark.ui.export;

import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.parse.PathParser;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.PathField;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
public record ExportDialog(UiContext context) {
    private static final int ROWS_PER_REPORT = 5_000;
    private static final List<OutputFormat> FORMATS =
            List.of(OutputFormat.CSV, OutputFormat.JSONL, OutputFormat.PARQUET, OutputFormat.HTML);

    public void start(ChangeList list, String name) {
        start(list, name, ReportSubject.named(name), false, new SimpleBooleanProperty());
    }

    /** @param busy true until the export has ended or was dismissed, so that the screen does not close the list */
    public void start(
            ChangeList list, String name, ReportSubject subject, boolean withFeedColumns, BooleanProperty busy) {
        // A report tells of changes, so a table's own rows have none.
        int count = withFeedColumns ? FORMATS.size() : FORMATS.indexOf(OutputFormat.HTML);
        List<OutputFormat> formats = FORMATS.subList(0, count);
        List<String> labels = Stream.of("export.csv", "export.jsonl", "export.parquet", "export.html")
                .limit(count)
                .map(Text::of)
                .toList();
        ChoiceBox<String> kinds =
                Nodes.withId(new ChoiceBox<>(FXCollections.observableArrayList(labels)), "export-format");
        kinds.getSelectionModel().selectFirst();
        kinds.setAccessibleText(Text.of("export.format"));
        Supplier<OutputFormat> format =
                () -> formats.get(kinds.getSelectionModel().getSelectedIndex());
        Supplier<String> ending = () -> "." + format.get().extension();
        PathField path = PathField.forNewFile("export-path", Text.of("export.file"), () -> name + ending.get());
        StringProperty typed = path.text();
        typed.set(
                Path.of(System.getProperty("user.home")).resolve(name + ".csv").toString());
        Listeners.onChange(
                () -> typed.set(typed.get().replaceFirst("(?i)\\.(csv|jsonl|parquet|html)$", ending.get())),
                kinds.valueProperty());
        AtomicReference<@Nullable Path> overwriteWarnedFor = new AtomicReference<>();
        VBox form = Nodes.column("form", Nodes.muted(Text.of("export.description", list.rows())), kinds, path);
        busy.set(true);
        LatestTaskRunner runner = context.tasks().newRunner();
        Runnable accept = () -> {
            Path file = PathParser.toCreate(path.text().get());
            Optional<OutputFormat> byName = OutputFormat.ofFile(file.toString()).filter(formats::contains);
            Path named = byName.isPresent() ? file : Path.of(file + ending.get());
            ExportFile target = new ExportFile(named, byName.orElseGet(format), withFeedColumns);
            if (Files.exists(target.file()) && !target.file().equals(overwriteWarnedFor.getAndSet(target.file()))) {
                throw ErrorCode.EXPORT_EXISTS.exception(target.file());
            }
            write(list, subject, target, runner, busy);
        };
        context.dialogs()
                .ask(Text.of("export.title"), form, Text.of("export.accept"), accept)
                .setOnHidden(event -> busy.set(runner.busy().get()));
    }

    private void write(
            ChangeList list, ReportSubject subject, ExportFile target, LatestTaskRunner runner, BooleanProperty busy) {
        DoubleProperty progress = new SimpleDoubleProperty(0);
        StatePane content = new StatePane();
        content.showProgress(Text.of("export.working"), target.file().toString(), progress);
        content.setMinHeight(170);
        runner.start(
                cancellation -> {
                    context.services().changes().export(list, subject, target, cancellation, rows -> {
                        if (rows % ROWS_PER_REPORT == 0 || rows == list.rows()) {
                            double share = rows == list.rows() ? -1 : (double) rows / list.rows();
                            LatestTaskRunner.post(cancellation, () -> progress.set(share));
                        }
                    });
                    return target;
                },
                done -> {
                    Path skipped = target.skippedVersionsFile().getFileName();
                    String where = list.findings().gaps().isEmpty()
                            ? target.file().toString()
                            : Text.of("export.skipped", target.file(), skipped);
                    content.showMessage(Feather.CHECK_CIRCLE, Text.of("export.done", list.rows()), where);
                },
                content::showError);
        Platform.runLater(() -> {
            Dialog<ButtonType> dialog =
                    context.dialogs().show(Text.of("export.title"), content, Text.of("action.cancel"));
            Button close = (Button) dialog.getDialogPane().lookup("#dialog-cancel");
            runner.busy().subscribe(running -> close.setText(Text.of(running ? "action.cancel" : "action.close")));
            dialog.setOnHidden(event -> {
                runner.cancel();
                busy.set(false);
            });
        });
    }
}
