package app.tidemark.ui.grid;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Shows a text field over the selected cell on a double click, Enter or F2. Enter commits and Escape cancels. */
public record CellEditor(PagedGrid grid, TableView<Integer> table, Editing editing) {
    /** Supplies the initial text of an edit, and applies the result. */
    public interface Editing {
        /** The text to start with, or nothing if the cell can't be edited now. */
        Optional<String> begin(ChangeRow row, Field column);

        /** Returns false to refuse the text, which then stays in the field. */
        boolean commit(ChangeRow row, Field column, String typed);
    }

    void listen() {
        table.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.getClickCount() == 2) {
                selectedCell()
                        .filter(cell -> cell.localToScene(cell.getLayoutBounds())
                                .contains(event.getSceneX(), event.getSceneY()))
                        .ifPresent(this::open);
            }
        });
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.F2) {
                selectedCell().ifPresent(this::open);
                event.consume();
            }
        });
    }

    private Optional<GridCell> selectedCell() {
        return table.lookupAll(".table-cell:selected").stream()
                .filter(GridCell.class::isInstance)
                .map(GridCell.class::cast)
                .filter(cell -> cell.isSelected() && cell.getTableRow().isVisible())
                .findFirst();
    }

    private void open(GridCell cell) {
        Optional<ChangeRow> row = grid.selected().get().flatMap(Line::row);
        Optional<Field> column = GridColumnLayout.of(cell.getTableColumn()).field();
        if (row.isPresent() && column.isPresent()) {
            editing.begin(row.get(), column.get())
                    .ifPresent(text -> show(
                            cell, text, column.get().name(), typed -> editing.commit(row.get(), column.get(), typed)));
        }
    }

    private void show(GridCell cell, String text, String name, Predicate<String> commit) {
        TextField field = Nodes.withId(new TextField(text), "cell-editor");
        field.setAccessibleText(name);
        field.setManaged(false);
        Bounds place = grid.sceneToLocal(cell.localToScene(cell.getLayoutBounds()));
        field.resizeRelocate(place.getMinX(), place.getMinY(), Math.max(120, place.getWidth()), place.getHeight());
        field.setOnAction(event -> {
            if (field.getText().equals(text) || commit.test(field.getText())) {
                table.requestFocus();
            }
        });
        Listeners.onKey(field, KeyCode.ESCAPE, table::requestFocus);
        grid.getChildren().add(field);
        field.requestFocus();
        field.selectAll();
        field.focusedProperty().addListener((focus, was, focused) -> {
            if (!focused) {
                Platform.runLater(() -> grid.getChildren().remove(field));
            }
        });
    }
}
