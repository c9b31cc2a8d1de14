package app.tidemark.ui.grid;

import app.tidemark.i18n.Text;
import app.tidemark.model.Change;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.ui.control.Dialogs;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Every column of the selected row, with values in full. It stays quick at hundreds of columns. */
public final class RowDetails extends StackPane {
    private static final int LIMIT = 1_000;
    /** With more columns than this, the changed ones come first. */
    private static final int FITS_UNSCROLLED = 10;

    private final ListView<Field> list =
            Nodes.styled(Nodes.withId(new ListView<>(), "row-details"), "details", Tweaks.EDGE_TO_EDGE);
    private final Dialogs dialogs;
    private @Nullable Line line;

    public RowDetails(Dialogs dialogs, ObservableValue<Optional<Line>> selected) {
        this.dialogs = dialogs;
        list.setPlaceholder(Nodes.paragraph(Text.of("details.none"), "hint"));
        list.setAccessibleText(Text.of("inspector.row"));
        list.setCellFactory(view -> new FieldCell());
        list.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                openSelected();
            }
        });
        Listeners.onKey(list, KeyCode.ENTER, this::openSelected);
        selected.subscribe(this::show);
        getChildren().add(list);
    }

    private void show(Optional<Line> selected) {
        line = selected.orElse(null);
        List<Field> all =
                GridColumn.rowOf(line).map(row -> row.schema().fields()).orElse(List.of());
        List<Field> changed =
                line instanceof Change change && all.size() > FITS_UNSCROLLED ? change.changed() : List.of();
        Stream<Field> changedFirst =
                Stream.concat(changed.stream(), all.stream()).distinct();
        list.getItems().setAll(changedFirst.toList());
        list.refresh();
    }

    private void openSelected() {
        Field field = list.getSelectionModel().getSelectedItem();
        if (field == null || line == null) {
            return;
        }
        Object value = GridColumn.of(field).valueIn(line);
        String whole =
                value instanceof String plain ? plain : Formatters.values().format(value);
        // A list, because a text area lays out a megabyte as one piece.
        ListView<String> lines = Nodes.styled(new ListView<>(), "mono", Styles.DENSE);
        Pattern piece = Pattern.compile(".{1,100}|^$", Pattern.DOTALL);
        Stream<MatchResult> pieces =
                whole.lines().flatMap(text -> piece.matcher(text).results());
        lines.getItems().setAll(pieces.map(MatchResult::group).toList());
        lines.setPrefHeight(360);
        lines.setAccessibleText(field.name());
        Node copy = Nodes.button("copy-value", Text.of("action.copy"), Feather.COPY, () -> Nodes.copy(whole));
        VBox content = Nodes.column("form", Nodes.growing(lines), copy);
        content.setPrefWidth(860);
        dialogs.show(Text.of("column.withType", field.name(), field.type()), content);
    }

    private final class FieldCell extends ListCell<Field> {
        FieldCell() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(@Nullable Field field, boolean empty) {
            super.updateItem(field, empty);
            if (field == null || line == null || GridColumn.rowOf(line).isEmpty()) {
                setGraphic(null);
                return;
            }
            GridColumn column = GridColumn.of(field);
            Object value = column.valueIn(line);
            String text = Formatters.values().formatTruncated(LIMIT, value);
            VBox box = Nodes.column(
                    "fact", Nodes.label(Text.of("column.withType", field.name(), field.type()), "fact-name"));
            Nodes.add(
                    box,
                    column.diffsIn(line).isEmpty()
                            ? Nodes.paragraph(text, value == null ? "null" : "value")
                            : DiffView.wrapped("", column.diffsIn(line), LIMIT));
            if (text.length() > LIMIT) {
                box.getChildren().add(Nodes.label(Text.of("details.more"), "fact-name"));
            }
            box.prefWidthProperty().bind(list.widthProperty().subtract(40));
            box.setMaxWidth(Region.USE_PREF_SIZE);
            setGraphic(box);
        }

        @Override
        protected double computePrefHeight(double width) {
            return getGraphic() == null
                    ? 0
                    : getGraphic().prefHeight(list.getWidth() - 40) + snappedTopInset() + snappedBottomInset();
        }
    }
}
