package app.tidemark.ui.grid;

import app.tidemark.model.Line;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the kind of change and the key in view while a grid is scrolled sideways. A table view can't pin a column, and it removes
 * the cells that are out of view, so labels stand in for them above each row and above the header.
 */
final class PinnedColumns {
    /** The most of the grid's width that they may cover. */
    private static final double MAX_SHARE = 0.5;

    private final TableView<Integer> table;
    private final ObservableValue<? extends Number> scroll;
    private final HBox header = Nodes.row("pinned pinned-header");
    private final ObjectProperty<List<Pin>> pins = new SimpleObjectProperty<>(List.of());
    private List<String> keyIds = List.of();

    private record Pin(GridColumn column, double width) {}

    PinnedColumns(TableView<Integer> table, ObservableValue<? extends Number> scroll) {
        this.table = table;
        this.scroll = scroll;
        header.setMouseTransparent(true);
        header.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        StackPane.setAlignment(header, Pos.TOP_LEFT);
        Listeners.onChange(this::update, scroll);
        Listeners.watch(() -> fill(header, GridColumn::title), pins);
    }

    Node header() {
        return header;
    }

    /** Changes whenever a row's labels must be filled again. */
    ObservableValue<?> changes() {
        return pins;
    }

    void pin(List<String> ids) {
        keyIds = ids;
        update();
    }

    private void update() {
        List<Pin> wanted = new ArrayList<>();
        double width = 0;
        for (TableColumn<Integer, ?> column : table.getColumns()) {
            GridColumn own = GridColumnLayout.of(column);
            width += column.getWidth();
            if (!(own.isChangeType() || keyIds.contains(own.id())) || width > MAX_SHARE * table.getWidth()) {
                break;
            }
            wanted.add(new Pin(own, column.getWidth()));
        }
        pins.set(scroll.getValue().doubleValue() > 0 && !keyIds.isEmpty() ? wanted : List.of());
    }

    /** Fills the labels of a row, and hides them unless it has cells and the grid is scrolled. */
    void fillRow(HBox labels, @Nullable Line line) {
        if (line == null || line.row().isEmpty()) {
            labels.setVisible(false);
            return;
        }
        fill(
                labels,
                column -> column.diffsIn(line).isEmpty()
                        ? Formatters.values().formatTruncated(GridColumn.TEXT_LIMIT, column.displayValueIn(line))
                        : DiffView.asText(column.diffsIn(line), GridColumn.TEXT_LIMIT));
    }

    private void fill(HBox labels, Function<GridColumn, String> text) {
        labels.setVisible(!pins.get().isEmpty());
        labels.getChildren().clear();
        for (Pin pin : pins.get()) {
            Label label = Nodes.fixedLabel(text.apply(pin.column));
            label.setPrefWidth(pin.width);
            label.setAlignment(pin.column.isNumber() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
            labels.getChildren().add(label);
        }
    }
}
