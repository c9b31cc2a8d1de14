package app.tidemark.ui.live;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.VBox;

/** Shows one batch: its versions, offsets, files and sub-batches. */
final class BatchPanel extends VBox {
    private static final int MAX_FILES = 30;

    BatchPanel(ObservableValue<Optional<BatchSummary>> picked, ObservableValue<List<BatchSummary>> batches) {
        setId("batch-panel");
        getStyleClass().add("panel");
        Runnable showHint = () -> Ui.fill(this, Ui.paragraph(Text.of("batch.none"), "hint"));
        Runnable update =
                () -> pickedOrLast(picked.getValue(), batches.getValue()).ifPresentOrElse(this::show, showHint);
        Listeners.watch(update, picked, batches);
    }

    static Optional<BatchSummary> pickedOrLast(Optional<BatchSummary> picked, List<BatchSummary> batches) {
        return picked.or(() -> batches.stream().reduce((earlier, later) -> later));
    }

    private void show(BatchSummary batch) {
        BatchSummary.SubBatches parts = batch.subBatches();
        String versions = batch.versions().map(range -> " · " + range.inWords()).orElse("");
        String from = batch.from().inWords();
        Label title = Ui.label(Text.of("batch.title", batch.id()), "panel-title");
        Ui.fill(
                this,
                Ui.column("section", title, Ui.paragraph(Words.counts(batch.counts()) + versions)),
                Ui.fact(
                        Text.of("batch.offsets"),
                        Text.of("batch.offsets.value", from, batch.to().inWords())));
        if (parts.limit() > 0) {
            String sizes = parts.firstSizes().stream()
                    .limit(MAX_FILES)
                    .map(size -> Text.of("number", size))
                    .collect(joining(" + "));
            String value = sizes
                    + (parts.count() > MAX_FILES ? " + …" : "")
                    + (parts.choice().isEmpty() ? "" : "\n" + parts.choice());
            Ui.add(this, Ui.fact(Text.of("batch.subBatches", parts.count(), parts.limit()), value));
        }
        if (!batch.streamed()) {
            getChildren().add(Ui.muted(Text.of("batch.readByBatchQuery")));
        }
        VBox files =
                Ui.column("fact", Ui.label(Text.of("batch.files", batch.files().size()), "fact-name"));
        batch.files().stream().limit(MAX_FILES).forEach(name -> {
            Label file = Ui.label(name);
            file.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
            Ui.hint(file, name);
            files.getChildren().add(file);
        });
        if (batch.versions().isPresent()) {
            getChildren().add(files);
        }
    }
}
