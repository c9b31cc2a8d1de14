package app.tidemark.ui.grid;

import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Lines;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import atlantafx.base.theme.Tweaks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** A table of lines that are fetched a page at a time. */
public final class Grid extends StackPane {
    private static final double ROW_HEIGHT = 28;
    private static final Insets BELOW_HEADER = new Insets(ROW_HEIGHT + 3, 0, 0, 0);

    private final TableView<Integer> table = new TableView<>();
    private final Stretch window;
    private final Marks selection;
    private final StatePane overlay = Ui.styled(new StatePane(), "grid-cover");
    private final ColumnChoice choice = new ColumnChoice();
    private final DoubleProperty scrolledSideways = new SimpleDoubleProperty();

    private final ReadOnlyObjectWrapper<Optional<Query.Sort>> sort = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Pages pages;
    private final GridColumns columns;
    private final GridCopy copy;
    private Look options = Look.PLAIN;
    private Schema schema = Schema.EMPTY;
    private boolean versioned = true;

    /**
     * @param view absent for a table's own rows
     * @param changed the ids of the columns that any update changed, if that is known
     */
    public record Look(Optional<ViewKind> view, List<String> keyIds, Optional<Set<String>> changed, boolean sortable) {
        public static final Look PLAIN = new Look(Optional.empty(), List.of(), Optional.empty(), false);
    }

    /** Where the grid scrolls to when the lines change. */
    public enum Place {
        TOP,
        /** Lines were added at the end. */
        SAME,
        /** Lines were added at the start, and a view that is scrolled down stays on its rows. */
        SAME_FROM_END,
        END
    }

    public Grid(Desk context, String id) {
        pages = new Pages(context.tasks().newLane(), overlay::showError);
        columns = new GridColumns(table, pages, context.display());
        copy = new GridCopy(context, context.tasks().newLane());
        Ui.styled(Ui.named(table, id), "grid", Tweaks.EDGE_TO_EDGE);
        table.setAccessibleText(Text.of("grid.name"));
        window = new Stretch(table, pages::whenFetched);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(new Region());
        selection = new Marks(table, window, pages);
        table.setRowFactory(
                view -> new GridRow(pages, selection, () -> options.view().isPresent(), scrolledSideways));
        table.setSortPolicy(view -> {
            Optional<Query.Sort> wanted = view.getSortOrder().stream()
                    .findFirst()
                    .map(column -> new Query.Sort(
                            GridColumns.of(column).id(), column.getSortType() == TableColumn.SortType.DESCENDING));
            // Deferred, because the table view is in the middle of its own sort.
            Platform.runLater(() -> sort.set(wanted.equals(sort.get()) ? sort.get() : wanted));
            return true;
        });
        table.skinProperty()
                .addListener((skin, before, after) ->
                        bar(Orientation.HORIZONTAL).ifPresent(bar -> scrolledSideways.bind(bar.valueProperty())));

        Listeners.onChange(this::arrangeColumns, choice.chosen(), choice.onlyChanged());
        Listeners.onChange(
                context.tasks().whenQuiet(Duration.ofMillis(120), () -> columns.fit(pages.inView())), pages.revision());

        listenForCopy();
        HBox.setMargin(window.bar(), BELOW_HEADER);
        overlay.getChildrenUnmodifiable()
                .subscribe(() -> setMargin(overlay, table.getColumns().isEmpty() ? Insets.EMPTY : BELOW_HEADER));
        getChildren().addAll(new HBox(Ui.growing(table), window.bar()), overlay);
        setMinSize(0, 0);
    }

    private void listenForCopy() {
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
                copy(event.isShiftDown() || selection.range().get().count() > 1);
                event.consume();
            }
        });
        table.setContextMenu(new ContextMenu(
                Ui.item(Text.of("grid.copyCell"), () -> copy(false)),
                Ui.item(Text.of("grid.copyRows"), () -> copy(true))));
    }

    private void copy(boolean wholeRows) {
        if (wholeRows) {
            pages.lines().ifPresent(lines -> copy.rows(lines, selection.range().get(), columns.visible()));
        } else if (!table.getSelectionModel().getSelectedCells().isEmpty()) {
            TablePosition<?, ?> cell =
                    table.getSelectionModel().getSelectedCells().get(0);
            selected()
                    .get()
                    .filter(line -> cell.getTableColumn() != null)
                    .ifPresent(line -> copy.cell(line, GridColumns.of(cell.getTableColumn())));
        }
    }

    public ReadOnlyObjectProperty<Optional<Line>> selected() {
        return selection.line();
    }

    public ReadOnlyObjectProperty<Optional<Query.Sort>> sort() {
        return sort.getReadOnlyProperty();
    }

    public ColumnChoice columnChoice() {
        return choice;
    }

    public void allowEditing(CellEditor.Editing editing) {
        new CellEditor(this, table, editing).listen();
    }

    /** Shows times instead of versions, for a source whose versions are only assigned by Tidemark. */
    public void showTimesForVersions() {
        versioned = false;
    }

    /** Removes the columns, for when the next rows have an unrelated schema. */
    public void forgetColumns() {
        schema = Schema.EMPTY;
        arrangeColumns();
    }

    /** Empties the grid at once. Its columns stay. */
    public void clear() {
        selection.clear();
        window.resize(0);
        pages.clear();
    }

    public void show(Lines lines, Look newOptions, Place place) {
        int size = (int) Math.min(lines.size(), Integer.MAX_VALUE);
        IntSupplier shift = () -> place == Place.SAME_FROM_END ? size - window.size() : 0;
        long around = place == Place.END
                ? size
                : place == Place.TOP || window.top() == 0 ? 0 : window.top() + shift.getAsInt();
        pages.changeTo(lines, around, () -> {
            int moved = shift.getAsInt();
            int top = window.top();
            int row = selection.lineRow();
            options = newOptions;
            schema = lines.columns();
            arrangeColumns();
            selection.stopExtending();
            if (place == Place.TOP || place == Place.END) {
                selection.clear();
            }
            window.resize(size);
            if (place == Place.END) {
                scrollToEnd();
            } else if (place == Place.TOP || (moved != 0 && top > 0)) {
                window.scrollTo(place == Place.TOP ? 0 : top + moved);
            }
            if (moved != 0 && row >= 0 && window.indexOf(row + moved) >= 0) {
                selection.moveLineTo(row + moved);
            } else if (moved != 0) {
                selection.clear();
            }
        });
    }

    private void arrangeColumns() {
        List<Field> fields = choice.pick(schema, options.keyIds(), options.changed());
        columns.show(GridColumn.arrange(fields, options.view(), versioned), options.keyIds(), options.sortable());
        columns.fit(pages.inView());
    }

    /** Covers the rows while there are none to show. */
    public StatePane overlay() {
        return overlay;
    }

    public void select(int row) {
        selection.stopExtending();
        window.scrollTo(row);
        selection.select(row);
    }

    /** Cancels a call of {@link #show} whose lines are not on screen yet. */
    public void keepWhatIsShown() {
        pages.stay();
    }

    public boolean canScroll() {
        return bar(Orientation.VERTICAL).map(Node::isVisible).orElse(false);
    }

    public void scrollToEnd() {
        window.scrollTo(Math.max(0, window.size() - 1));
    }

    /** Whether the last line is in view. */
    public boolean isAtEnd() {
        return window.isAtEnd();
    }

    private Optional<ScrollBar> bar(Orientation orientation) {
        return table.lookupAll(".scroll-bar").stream()
                .map(ScrollBar.class::cast)
                .filter(bar -> bar.getOrientation() == orientation)
                .findFirst();
    }
}
