package app.tidemark.ui.grid;

import app.tidemark.model.Line;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableRow;
import javafx.scene.layout.HBox;

/** Draws one line: tints a row by its kind, or lays a heading across all the columns. */
final class GridRow extends TableRow<Integer> {
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");

    private static final String PLAIN = "plain";

    private final PageCache pages;
    private final GridSelection selection;
    private final BooleanSupplier tinted;
    private final PinnedColumns pinned;
    private final HBox pinnedLabels = Nodes.row("pinned");
    private final Label title = Nodes.fixedLabel("", "heading-title");
    private final Label detail = Nodes.label("", "heading-detail");
    private final HBox heading = Nodes.row("heading", title, detail);
    private final ChangeListener<Object> redraw = (value, before, after) -> draw();
    private String style = PLAIN;

    GridRow(
            PageCache pages,
            GridSelection selection,
            BooleanSupplier tinted,
            ObservableValue<? extends Number> horizontalScroll,
            PinnedColumns pinned) {
        this.pages = pages;
        this.pinned = pinned;
        this.selection = selection;
        this.tinted = tinted;
        for (HBox cover : List.of(heading, pinnedLabels)) {
            cover.setManaged(false);
            cover.setMouseTransparent(true);
            cover.setViewOrder(-1);
            cover.translateXProperty().bind(horizontalScroll);
        }
        pinned.changes().addListener(new WeakChangeListener<>(redraw));
        pages.revision().addListener(new WeakChangeListener<>(redraw));
        selection.range().addListener(new WeakChangeListener<>(redraw));
    }

    @Override
    public void updateIndex(int index) {
        super.updateIndex(index);
        draw();
    }

    private void draw() {
        Line line = pages.lineAt(getIndex());
        Optional<HeadingText> text = HeadingText.of(line);
        String wanted = text.map(HeadingText::style)
                .or(() -> GridColumn.effectOf(line)
                        .filter(operation -> tinted.getAsBoolean())
                        .map(Formatters::styleClass))
                .orElse(PLAIN);
        // A pseudo-class, because changing a style class makes JavaFX match the CSS of all the row's cells again.
        if (!wanted.equals(style)) {
            pseudoClassStateChanged(PseudoClass.getPseudoClass(style), false);
            pseudoClassStateChanged(PseudoClass.getPseudoClass(wanted), true);
            style = wanted;
        }
        pseudoClassStateChanged(MARKED, selection.includes(pages.listIndexOf(getIndex())));
        heading.setVisible(text.isPresent());
        pinned.fillRow(pinnedLabels, line);
        if (text.isPresent() || pinnedLabels.isVisible()) {
            requestLayout();
        }
        title.setText(text.map(HeadingText::title).orElse(""));
        detail.setText(text.map(HeadingText::detail).orElse(""));
        setAccessibleText(
                text.map(words -> words.title() + " " + words.detail()).orElse(null));
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        for (HBox cover : List.of(heading, pinnedLabels)) {
            if (cover.isVisible() && !getChildren().contains(cover)) {
                getChildren().add(cover);
                cover.applyCss();
            }
        }
        pinnedLabels.resizeRelocate(0, 0, pinnedLabels.prefWidth(-1), getHeight() - 1);
        heading.resizeRelocate(
                0, 0, getTableView() == null ? getWidth() : getTableView().getWidth() - 16, getHeight());
    }
}
