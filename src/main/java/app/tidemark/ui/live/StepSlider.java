package app.tidemark.ui.live;

import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A card with a slider over a scale of useful values, and a field for any other value. */
final class StepSlider extends VBox {
    private static final double ROOM_FOR_TITLE = 235;

    private final List<Long> steps;
    private final LongFunction<String> describe;
    private final Slider slider;
    private final TextField field = new TextField();
    private long value;
    private boolean syncing;

    /** The id, labels, formatter and parser of one slider. */
    record Wording(
            String id, String titleKey, String option, LongFunction<String> describe, ToLongFunction<String> parse) {}

    StepSlider(Wording wording, List<Long> steps, LongConsumer chosen, Consumer<Problem> refused) {
        this.steps = steps;
        this.describe = wording.describe();
        slider = Ui.stepSlider(wording.id(), Text.of(wording.titleKey()), steps.size());
        slider.setSkin(new atlantafx.base.controls.ProgressSliderSkin(slider));
        slider.valueProperty().subscribe((before, step) -> {
            if (!syncing) {
                chosen.accept(steps.get((int) Math.round(step.doubleValue())));
            }
        });
        Ui.styled(Ui.named(field, wording.id() + "-value"), "slider-value")
                .setAccessibleText(Text.of(wording.titleKey()));
        field.prefWidthProperty()
                .bind(field.lengthProperty().map(length -> Math.max(48, 18 + 7.0 * length.intValue())));
        Listeners.onCommit(Ui.whole(field), typed -> {
            try {
                chosen.accept(wording.parse().applyAsLong(typed));
            } catch (Problem problem) {
                refused.accept(problem);
            }
            field.setText(describe.apply(value));
        });
        Label title = Ui.label("", Styles.TEXT_BOLD);
        title.textProperty()
                .bind(widthProperty()
                        .map(width ->
                                Text.of(wording.titleKey() + (width.doubleValue() < ROOM_FOR_TITLE ? ".label" : ""))));
        getStyleClass().addAll("card-box", "control-" + wording.id());
        Ui.add(
                this,
                Ui.row("buttons", title, Ui.spacer(), field),
                slider,
                Ui.clutter(Ui.label(wording.option(), "fact-name")));
        setMinWidth(0);
        setPrefWidth(100);
        HBox.setHgrow(this, Priority.ALWAYS);
    }

    void show(long now) {
        value = now;
        field.setText(describe.apply(now));
        if (!slider.isValueChanging()) {
            syncing = true;
            slider.setValue(steps.indexOf(steps.contains(now) ? now : nearestStep(now)));
            syncing = false;
        }
    }

    private long nearestStep(long wanted) {
        Comparator<Long> byRatio = Comparator.comparingDouble(step -> Math.abs(Math.log((double) step / wanted)));
        return steps.stream().filter(step -> step > 0).min(byRatio).orElseThrow();
    }
}
