package app.tidemark.ui.grid;

import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Ui;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/**
 * The window of a long list that the table view is given, with a scroll bar for the whole list. A table view iterates
 * over all of its rows at every scroll, which freezes the UI for millions of rows.
 */
final class Stretch {
    static final int MAX_ROWS = 16_384;

    private static final int MARGIN = 256;
    private static final PseudoClass PARTIAL = PseudoClass.getPseudoClass("partial");

    private final TableView<Integer> table;
    private final IndexList indexes = new IndexList();
    private final ScrollBar bar = new ScrollBar();
    private final ReadOnlyIntegerWrapper first = new ReadOnlyIntegerWrapper();
    private int size;
    private int dragged = -1;
    private boolean syncing;

    /** @param whenFetched runs an action once the lines from a row on are loaded, which avoids an empty frame */
    Stretch(TableView<Integer> table, BiConsumer<Integer, Runnable> whenFetched) {
        this.table = table;
        table.setItems(indexes);
        bar.setId(table.getId() + "-scroll");
        bar.setOrientation(Orientation.VERTICAL);
        bar.setUnitIncrement(1);
        Ui.show(bar, false);
        bar.valueProperty().subscribe((before, value) -> {
            if (!syncing) {
                dragged = (int) Math.round(value.doubleValue());
                whenFetched.accept(dragged, () -> {
                    if (dragged >= 0) {
                        scrollTo(dragged);
                    }
                });
            }
        });
        // Deferred, because the position may change in the middle of a layout.
        Listeners.onChange(
                () -> flow().ifPresent(flow -> Listeners.onChange(
                        () -> Platform.runLater(this::follow), flow.positionProperty(), flow.heightProperty())),
                table.skinProperty());
    }

    ScrollBar bar() {
        return bar;
    }

    /** The index in the whole list of the table view's first row. */
    ReadOnlyIntegerProperty first() {
        return first.getReadOnlyProperty();
    }

    int size() {
        return size;
    }

    /** The table view's index for a row of the whole list, or -1. */
    int indexOf(int row) {
        return indexes.indexOf(row - first.get());
    }

    void resize(int rows) {
        size = rows;
        dragged = -1;
        indexes.resize(Math.min(rows, MAX_ROWS));
        first.set(Math.min(first.get(), rows - indexes.size()));
        Ui.show(bar, rows > MAX_ROWS);
        table.pseudoClassStateChanged(PARTIAL, rows > MAX_ROWS);
        syncBar(top());
    }

    /** Brings a row of the whole list to the top. */
    void scrollTo(int row) {
        dragged = -1;
        int index = row - first.get();
        if (index < MARGIN || index > indexes.size() - MARGIN) {
            first.set(Math.max(0, Math.min(size - indexes.size(), row - MAX_ROWS / 2)));
        }
        // Even a scroll to the current position lays every row out again.
        if (row > first.get() || flow().map(VirtualFlow::getPosition).orElse(0.0) > 0) {
            table.scrollTo(Math.max(0, row - first.get()));
        }
        syncBar(row);
    }

    int top() {
        return first.get()
                + flow().map(VirtualFlow::getFirstVisibleCell)
                        .map(cell -> cell.getIndex())
                        .orElse(0);
    }

    /** Whether the last row is in view. */
    boolean isAtEnd() {
        return flow().map(VirtualFlow::getLastVisibleCell)
                .map(cell -> first.get() + cell.getIndex() >= size - 1)
                .orElse(true);
    }

    /** Moves the window and the scroll bar after the wheel or the keys have scrolled the table view. */
    private void follow() {
        if (size <= MAX_ROWS || dragged >= 0) {
            return;
        }
        table.layout();
        int index = top() - first.get();
        if ((index < MARGIN && first.get() > 0) || (index > MAX_ROWS - MARGIN && first.get() + MAX_ROWS < size)) {
            scrollTo(top());
        } else {
            syncBar(top());
        }
    }

    private void syncBar(int top) {
        double page = Math.max(1, Math.floor(table.getHeight() / table.getFixedCellSize()) - 2);
        syncing = true;
        bar.setMax(Math.max(0, size - page));
        bar.setVisibleAmount(page);
        bar.setBlockIncrement(page);
        bar.setValue(Math.min(top, bar.getMax()));
        syncing = false;
    }

    private Optional<VirtualFlow<?>> flow() {
        return Optional.ofNullable((VirtualFlow<?>) table.lookup(".virtual-flow"));
    }
}
