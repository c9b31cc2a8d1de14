package app.tidemark.ui.grid;

import app.tidemark.model.ChangeQuery;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;

/** Keeps a grid's sort and the arrow in its header in step. The rows are sorted elsewhere. */
final class GridSorting {
    private final TableView<Integer> table;
    private final ObjectProperty<Optional<ChangeQuery.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    private Optional<ChangeQuery.Sort> inHeader = Optional.empty();
    private boolean clickPending;
    private boolean arranging;

    GridSorting(TableView<Integer> table) {
        this.table = table;
        table.setSortPolicy(view -> {
            Optional<ChangeQuery.Sort> clicked = readHeader();
            if (!arranging && !clicked.equals(inHeader)) {
                inHeader = clicked;
                // Deferred, because the table view is in the middle of its own sort.
                publishHeader();
            }
            return true;
        });
    }

    ObjectProperty<Optional<ChangeQuery.Sort>> sort() {
        return sort;
    }

    private Optional<ChangeQuery.Sort> readHeader() {
        return table.getSortOrder().stream()
                .findFirst()
                .map(column -> new ChangeQuery.Sort(
                        GridColumnLayout.of(column).id(), column.getSortType() == TableColumn.SortType.DESCENDING));
    }

    /** @param hasColumns whether these are the columns of a list, so that a sort by any other is dropped */
    void whileArranging(boolean hasColumns, Runnable arrange) {
        Optional<ChangeQuery.Sort> wanted = clickPending ? inHeader : sort.get();
        arranging = true;
        arrange.run();
        if (!readHeader().equals(wanted)) {
            table.getSortOrder().clear();
            wanted.ifPresent(this::writeHeader);
        }
        inHeader = readHeader();
        arranging = false;
        if (hasColumns && wanted.isPresent() && inHeader.isEmpty()) {
            publishHeader();
        }
    }

    private void publishHeader() {
        clickPending = true;
        Platform.runLater(() -> {
            clickPending = false;
            sort.set(inHeader);
        });
    }

    private void writeHeader(ChangeQuery.Sort wanted) {
        for (TableColumn<Integer, ?> column : table.getColumns()) {
            if (GridColumnLayout.of(column).id().equals(wanted.column())) {
                column.setSortType(
                        wanted.descending() ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
                table.getSortOrder().add(column);
            }
        }
    }
}
