package app.tidemark.ui.live;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.source.SourceKind;
import app.tidemark.tail.TailSettings;
import app.tidemark.text.Quantities;
import app.tidemark.ui.control.Listeners;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.scene.layout.HBox;

/** The sliders for a tail's settings. A table has two for the batch size, and another source one in its own unit. */
final class TailSliders extends HBox {
    private static final long KB = 1 << 10;
    private static final long MB = 1 << 20;
    private static final List<Long> FILES =
            List.of(1L, 2L, 3L, 5L, 10L, 20L, 50L, 100L, 1_000L, (long) TailSettings.ANY_FILES);
    private static final List<Long> ROWS =
            List.of(1L, 2L, 5L, 10L, 50L, 100L, 1_000L, 10_000L, 100_000L, (long) TailSettings.ANY_FILES);

    TailSliders(ObjectProperty<TailSettings> settings, Optional<SourceKind> kind, Consumer<TidemarkException> refused) {
        getStyleClass().add("cards");
        StepSlider trigger = new StepSlider(
                new StepSlider.Labels(
                        "trigger",
                        "slider.trigger",
                        "Trigger.ProcessingTime",
                        millis -> Quantities.formatDuration(Duration.ofMillis(millis)),
                        typed -> TailSettings.parseTrigger(typed).toMillis()),
                List.of(100L, 250L, 500L, 1_000L, 2_000L, 3_000L, 5_000L, 10_000L, 30_000L, 60_000L),
                millis -> settings.set(settings.get().withTrigger(millis)),
                refused);
        StepSlider files = new StepSlider(
                new StepSlider.Labels(
                        kind.isEmpty() ? "max-files" : "max-rows",
                        kind.map(source -> source.id() + ".slider").orElse("slider.files"),
                        kind.map(SourceKind::limitOption).orElse("maxFilesPerTrigger"),
                        count -> count == TailSettings.ANY_FILES ? Text.of("limit.none") : Text.of("number", count),
                        kind.isEmpty() ? TailSettings::parseFiles : TailSettings::parseRows),
                kind.isEmpty() ? FILES : ROWS,
                count -> settings.set(settings.get().withMaxFiles((int) count)),
                refused);
        StepSlider bytes = new StepSlider(
                new StepSlider.Labels(
                        "max-bytes",
                        "slider.bytes",
                        "maxBytesPerTrigger",
                        size -> size == TailSettings.ANY_BYTES ? Text.of("limit.none") : Quantities.formatBytes(size),
                        TailSettings::parseBytes),
                List.of(KB, 4 * KB, 16 * KB, 128 * KB, MB, 8 * MB, 64 * MB, 256 * MB, KB * MB, TailSettings.ANY_BYTES),
                size -> settings.set(settings.get().withMaxBytes(size)),
                refused);
        StepSlider rows = new StepSlider(
                new StepSlider.Labels(
                        "sub-batch",
                        "slider.rows",
                        Text.of("slider.rows.option"),
                        TailSliders::describeRows,
                        TailSettings::parseSubBatch),
                List.of((long) TailSettings.AUTO, 1L, 2L, 5L, 10L, 100L, 1_000L, 10_000L, 100_000L, (long)
                        TailSettings.WHOLE),
                count -> settings.set(settings.get().withSubBatchRows((int) count)),
                refused);
        getChildren().addAll(kind.isEmpty() ? List.of(trigger, files, bytes, rows) : List.of(trigger, files, rows));
        Listeners.watch(
                () -> {
                    trigger.show(settings.get().triggerMillis());
                    files.show(settings.get().maxFiles());
                    bytes.show(settings.get().maxBytes());
                    rows.show(settings.get().subBatchRows());
                },
                settings);
    }

    private static String describeRows(long count) {
        if (count == TailSettings.AUTO) {
            return Text.of("limit.auto");
        }
        return count == TailSettings.WHOLE ? Text.of("limit.whole") : Text.of("number", count);
    }
}
