package app.tidemark.ui.common;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import atlantafx.base.theme.Styles;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;

/** A checklist of a table's columns, with a search field when there are many. */
public final class ColumnPicker extends VBox {
    private static final int FIND_FROM = 12;

    private final Map<Field, BooleanProperty> ticks = new LinkedHashMap<>();

    public ColumnPicker(Schema schema, Collection<String> tickedIds) {
        getStyleClass().add("form");
        schema.fields().forEach(field -> ticks.put(field, new SimpleBooleanProperty(tickedIds.contains(field.id()))));
        FilteredList<Field> shown =
                FXCollections.observableArrayList(schema.fields()).filtered(field -> true);
        ListView<Field> list = Ui.styled(new ListView<>(shown), Styles.DENSE, "column-picker");
        list.setCellFactory(CheckBoxListCell.forListView(
                ticks::get, Ui.converter(field -> Text.of("column.withType", field.name(), field.baseType()))));
        list.setOnKeyPressed(event -> {
            BooleanProperty tick = ticks.get(list.getSelectionModel().getSelectedItem());
            if (event.getCode() == KeyCode.SPACE && tick != null) {
                tick.set(!tick.get());
            }
        });
        list.setAccessibleText(Text.of("grid.columns"));
        list.setPrefHeight(Math.min(8, schema.size()) * 30.0 + 4);
        if (schema.size() >= FIND_FROM) {
            TextField find = new TextField();
            find.setPromptText(Text.of("column.find"));
            find.setAccessibleText(find.getPromptText());
            find.textProperty()
                    .addListener((text, before, typed) -> shown.setPredicate(field -> field.name()
                            .toLowerCase(Locale.ROOT)
                            .contains(typed.strip().toLowerCase(Locale.ROOT))));
            getChildren().add(find);
        }
        getChildren().add(Ui.growing(list));
    }

    public List<Field> ticked() {
        return ticks.keySet().stream()
                .filter(field -> requireNonNull(ticks.get(field)).get())
                .toList();
    }
}
