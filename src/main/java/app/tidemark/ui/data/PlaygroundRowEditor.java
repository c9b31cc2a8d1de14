package app.tidemark.ui.data;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Schema;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.grid.CellEditor;
import app.tidemark.ui.grid.PagedGrid;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** Lets the playground's rows be changed in the grid. Each change is one statement, and so one commit. */
record PlaygroundRowEditor(
        UiContext context, TableModel table, DataModel model, NoticeBar notice, Consumer<RowEdit> applyEdit)
        implements CellEditor.Editing {
    Node buttons(PagedGrid grid) {
        Button add = Nodes.button("row-add", Text.of("edit.add"), Feather.PLUS, () -> runIfLatest(this::askForRow));
        Runnable deleteSelected = () ->
                grid.selected().get().flatMap(Line::row).map(RowEdit::delete).ifPresent(applyEdit);
        Button delete =
                Nodes.button("row-delete", Text.of("edit.delete"), Feather.MINUS, () -> runIfLatest(deleteSelected));
        delete.disableProperty().bind(grid.selected().map(Optional::isEmpty));
        return Nodes.row("buttons", add, delete);
    }

    private boolean runIfLatest(Runnable action) {
        boolean latest = model.version().get() == table.latestVersion();
        if (latest) {
            action.run();
        } else {
            notice.showInfo(Text.of("edit.notLatestVersion"), notice.dismissButton());
        }
        return latest;
    }

    @Override
    public Optional<String> begin(ChangeRow row, Field column) {
        return runIfLatest(() -> {}) ? Optional.of(RowEdit.editableText(row.get(column))) : Optional.empty();
    }

    @Override
    public boolean commit(ChangeRow row, Field column, String typed) {
        try {
            applyEdit.accept(RowEdit.update(row, column, typed));
            notice.clear();
            return true;
        } catch (TidemarkException problem) {
            notice.showDismissible(problem);
            return false;
        }
    }

    private void askForRow() {
        Schema schema = table.current().table().schema();
        GridPane form = Nodes.styled(new GridPane(), "facts");
        List<TextField> fields = new ArrayList<>();
        for (Field column : schema.fields()) {
            TextField field = Nodes.withId(new TextField(), "new-" + fields.size());
            field.setPromptText(column.type().sql());
            field.setAccessibleText(column.name());
            GridPane.setHgrow(field, Priority.ALWAYS);
            form.addRow(fields.size(), Nodes.fixedLabel(column.name()), field);
            fields.add(field);
        }
        Runnable insert = () -> applyEdit.accept(
                RowEdit.insert(schema, fields.stream().map(TextField::getText).toList()));
        context.dialogs()
                .ask(Text.of("edit.add"), Text.of("edit.add.text"), form, Text.of("playground.insert"), insert);
    }
}
