package app.tidemark.ui.control;

import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;

/** A pane that scales its content. Text is drawn at its final size, so it stays sharp. */
public final class ScaledPane extends Region {
    private final Region content;
    private final Scale transform = new Scale();

    public ScaledPane(Region content, ObservableValue<? extends Number> scale) {
        this.content = content;
        transform.xProperty().bind(scale);
        transform.yProperty().bind(scale);
        Listeners.onChange(this::requestLayout, transform.xProperty());
        content.getTransforms().add(transform);
        getChildren().add(content);
    }

    @Override
    public @Nullable Orientation getContentBias() {
        return content.getContentBias();
    }

    @Override
    protected double computeMinWidth(double height) {
        return content.minWidth(-1) * transform.getX();
    }

    @Override
    protected double computeMinHeight(double width) {
        return content.minHeight(unscaledWidth(width)) * transform.getX();
    }

    @Override
    protected double computePrefWidth(double height) {
        return content.prefWidth(-1) * transform.getX();
    }

    @Override
    protected double computePrefHeight(double width) {
        return content.prefHeight(unscaledWidth(width)) * transform.getX();
    }

    private double unscaledWidth(double width) {
        return width < 0 ? content.prefWidth(-1) : width / transform.getX();
    }

    @Override
    protected void layoutChildren() {
        content.resizeRelocate(0, 0, getWidth() / transform.getX(), getHeight() / transform.getX());
    }
}
