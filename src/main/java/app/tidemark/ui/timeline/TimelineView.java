package app.tidemark.ui.timeline;

import app.tidemark.i18n.Text;
import app.tidemark.model.Commit;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.controlsfx.control.RangeSlider;
import org.kordamp.ikonli.feather.Feather;

/** The timeline with its range slider. Click a commit or drag across some to choose them, and scroll to zoom. */
public final class TimelineView extends VBox {
    private static final double ZOOM_STEP = 1.6;

    private final TableModel table;
    private final ObservableValue<VersionRange> range;
    private final Consumer<VersionRange> choose;
    private final TimelineChart chart;
    private final TimelineZoom zoom;
    private final RangeSlider slider = Nodes.withId(new RangeSlider(), "range-slider");
    private final ScrollBar pan = new ScrollBar();
    private final Tooltip tip = new Tooltip();
    private boolean syncing;
    private long pressedAt;

    public TimelineView(TableModel table, ObservableValue<VersionRange> range, Consumer<VersionRange> choose) {
        this.table = table;
        this.range = range;
        this.choose = choose;
        chart = new TimelineChart(table.current());
        zoom = new TimelineZoom(table.current().versions());
        getStyleClass().addAll("timeline", "control-timeline");
        pan.setAccessibleText(Text.of("timeline.slider"));
        // The chart lines up with the slider's track, which is shorter than the slider by one thumb.
        VBox.setMargin(chart, new Insets(0, 8, 0, 8));
        getChildren().addAll(chart, slider, pan);
        slider.setBlockIncrement(1);
        slider.setAccessibleText(Text.of("timeline.slider"));
        Listeners.onChange(() -> onThumbMoved(true), slider.lowValueProperty());
        Listeners.onChange(() -> onThumbMoved(false), slider.highValueProperty());
        Listeners.onChange(this::sync, slider.lowValueChangingProperty(), slider.highValueChangingProperty());
        pan.valueProperty().subscribe((before, first) -> {
            if (!syncing) {
                zoom.panTo(Math.round(first.doubleValue()));
            }
        });
        Listeners.onChange(() -> zoom.setAll(table.current().versions()), table.timeline());
        range.addListener((value, before, after) -> {
            // A range that only grew with a new commit must not move a view that the user has set.
            if (before.from() != after.from() || after.to() < table.latestVersion()) {
                zoom.reveal(
                        before.from() == after.from()
                                ? VersionRange.of(after.to())
                                : before.to() == after.to() ? VersionRange.of(after.from()) : after);
            }
        });
        Listeners.watch(this::sync, table.timeline(), zoom.window(), range);
        listenToMouse();
    }

    private void listenToMouse() {
        chart.setOnMousePressed(event -> {
            pressedAt = chart.versionAt(event.getX());
            choose.accept(VersionRange.of(pressedAt));
        });
        chart.setOnMouseDragged(
                event -> choose.accept(VersionRange.of(pressedAt).including(chart.versionAt(event.getX()))));
        chart.setOnScroll(event -> {
            if (event.getDeltaY() != 0) {
                zoom.scale(Math.pow(ZOOM_STEP, -event.getDeltaY() / 60), event.getX() / chart.getWidth());
            } else {
                VersionRange window = zoom.window().get();
                zoom.panTo(window.from() - Math.round(event.getDeltaX() / chart.getWidth() * window.size()));
            }
        });
        tip.setShowDelay(javafx.util.Duration.millis(250));
        tip.setShowDuration(javafx.util.Duration.INDEFINITE);
        Tooltip.install(chart, tip);
        chart.setOnMouseMoved(event -> table.current()
                .commits(VersionRange.of(chart.versionAt(event.getX())))
                .forEach(commit -> tip.setText(describe(commit))));
    }

    private static String describe(Commit commit) {
        List<String> lines =
                new ArrayList<>(List.of(Formatters.title(commit) + " · " + Formatters.time(commit.time())));
        if (commit.estimate().changes() > 0) {
            lines.add(Text.of("timeline.estimate", Formatters.counts(commit.estimate())));
        }
        commit.schemaChanges().forEach(change -> lines.add(change.inWords()));
        if (!commit.isRecorded()) {
            lines.add(commit.coverage().label());
        }
        return String.join("\n", lines);
    }

    /** The thumbs are on the boundaries between commits, so they never overlap when one commit is selected. */
    private void onThumbMoved(boolean low) {
        if (syncing) {
            return;
        }
        VersionRange now = range.getValue();
        long latest = table.latestVersion();
        if (low) {
            choose.accept(new VersionRange(Math.min(Math.round(slider.getLowValue()), now.to()), now.to()));
        } else {
            choose.accept(new VersionRange(
                    now.from(), Math.min(latest, Math.max(Math.round(slider.getHighValue()) - 1, now.from()))));
        }
        // Deferred, because the slider is still in the middle of this change.
        Platform.runLater(this::sync);
    }

    private void sync() {
        VersionRange window = zoom.window().get();
        VersionRange chosen = range.getValue();
        chart.show(table.current(), window, chosen);
        syncing = true;
        if (!slider.isLowValueChanging() && !slider.isHighValueChanging()) {
            slider.setMin(0);
            slider.setLowValue(0);
            slider.setMax(window.to() + 1.0);
            slider.setHighValue(Math.max(window.from() + 0.01, Math.min(window.to(), chosen.to()) + 1.0));
            slider.setLowValue(Math.min(slider.getHighValue() - 0.01, (double) Math.max(window.from(), chosen.from())));
            slider.setMin((double) window.from());
        }
        VersionRange all = zoom.all();
        Nodes.setShown(pan, !window.equals(all));
        pan.setMin((double) all.from());
        pan.setMax((double) (all.to() - window.size() + 1));
        pan.setVisibleAmount((pan.getMax() - pan.getMin()) * window.size() / all.size());
        pan.setUnitIncrement(Math.max(1, window.size() / 10.0));
        pan.setBlockIncrement((double) window.size());
        pan.setValue((double) window.from());
        syncing = false;
    }

    /** Buttons that zoom without a mouse wheel. */
    public Node zoomButtons() {
        return Nodes.row(
                "segments",
                Nodes.iconButton("zoom-in", Text.of("timeline.zoomIn"), Feather.ZOOM_IN, () -> zoomAtRangeEnd(0.5)),
                Nodes.iconButton("zoom-out", Text.of("timeline.zoomOut"), Feather.ZOOM_OUT, () -> zoomAtRangeEnd(2)),
                Nodes.iconButton("zoom-all", Text.of("timeline.zoomAll"), Feather.MAXIMIZE_2, zoom::showAll));
    }

    private void zoomAtRangeEnd(double factor) {
        VersionRange window = zoom.window().get();
        zoom.scale(factor, Math.max(0, Math.min(1, (range.getValue().to() + 1.0 - window.from()) / window.size())));
    }

    /** While the tooltip shows, JavaFX runs an endless timer for it, which closing the window does not stop. */
    public void close() {
        Tooltip.uninstall(chart, tip);
    }
}
