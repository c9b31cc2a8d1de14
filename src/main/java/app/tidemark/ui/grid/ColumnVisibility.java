package app.tidemark.ui.grid;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.ui.control.ColumnPicker;
import app.tidemark.ui.control.Dialogs;
import app.tidemark.ui.control.Nodes;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;

/** Which of a table's columns the user wants to see. */
public final class ColumnVisibility {
    private final ReadOnlyObjectWrapper<Map<String, Boolean>> chosen = new ReadOnlyObjectWrapper<>(Map.of());
    private final BooleanProperty onlyChanged = new SimpleBooleanProperty();
    private final ReadOnlyStringWrapper label = new ReadOnlyStringWrapper(Text.of("grid.columns"));
    private Schema schema = Schema.EMPTY;
    private List<String> shown = List.of();

    ReadOnlyObjectProperty<Map<String, Boolean>> chosen() {
        return chosen.getReadOnlyProperty();
    }

    BooleanProperty onlyChanged() {
        return onlyChanged;
    }

    /** @param changed the ids of the columns that any update changed, if that is known */
    List<Field> visibleFields(Schema columns, List<String> keyIds, Optional<Set<String>> changed) {
        Predicate<Field> matters = field -> keyIds.contains(field.id())
                || changed.map(ids -> ids.contains(field.id())).orElse(false);
        List<Field> all = columns.fields();
        Set<Field> usual = new HashSet<>(all.stream()
                .sorted(Comparator.comparing(field -> !matters.test(field) && columns.indexOf(field) > 0))
                .limit(GridColumnLayout.DEFAULT_SHOWN)
                .toList());
        List<Field> fields = all.stream()
                .filter(field -> chosen.get().getOrDefault(field.id(), usual.contains(field)))
                .filter(field -> !onlyChanged.get()
                        || changed.isEmpty()
                        || matters.test(field)
                        || (keyIds.isEmpty() && columns.indexOf(field) == 0))
                .limit(GridColumnLayout.MAX_SHOWN)
                .toList();
        schema = columns;
        shown = fields.stream().map(Field::id).toList();
        label.set(
                fields.size() == all.size()
                        ? Text.of("grid.columns")
                        : Text.of("grid.columns.some", fields.size(), all.size()));
        return fields;
    }

    /** @param offerOnlyChanged whether the screen knows which columns changed */
    public Node button(Dialogs dialogs, boolean offerOnlyChanged) {
        MenuButton button = Nodes.fixedWidth(Nodes.withId(Nodes.menuButton(""), "columns"));
        button.textProperty().bind(label);
        button.getItems().add(Nodes.menuItem(Text.of("grid.columns.choose"), () -> ask(dialogs)));
        if (offerOnlyChanged) {
            CheckMenuItem only = new CheckMenuItem(Text.of("grid.columns.onlyChanged"));
            only.setId("only-changed");
            only.selectedProperty().bindBidirectional(onlyChanged);
            button.getItems().add(only);
        }
        return button;
    }

    private void ask(Dialogs dialogs) {
        Schema offered = schema;
        ColumnPicker picker = new ColumnPicker(offered, shown);
        dialogs.ask(Text.of("grid.columns.title"), Text.of("grid.columns.hint"), picker, Text.of("action.show"), () -> {
            List<Field> checked = picker.checked();
            if (checked.size() > GridColumnLayout.MAX_SHOWN) {
                throw ErrorCode.GRID_COLUMNS.exception(GridColumnLayout.MAX_SHOWN);
            }
            onlyChanged.set(false);
            chosen.set(offered.fields().stream().collect(Collectors.toMap(Field::id, checked::contains)));
        });
    }
}
