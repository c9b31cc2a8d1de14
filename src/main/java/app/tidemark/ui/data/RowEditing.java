package app.tidemark.ui.data;

import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.grid.CellEditor;
import app.tidemark.ui.grid.Grid;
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
final class RowEditing implements CellEditor.Editing {
    private final Desk context;
    private final TableModel table;
    private final DataModel model;
    private final Notice notice;
    private final Consumer<RowEdit> make;

    RowEditing(Desk context, TableModel table, DataModel model, Notice notice, Consumer<RowEdit> make) {
        this.context = context;
        this.table = table;
        this.model = model;
        this.notice = notice;
        this.make = make;
    }

    Node buttons(Grid grid) {
        Button add = Ui.button("row-add", Text.of("edit.add"), Feather.PLUS, () -> whenLatest(this::askForRow));
        Runnable deleteSelected = () ->
                grid.selected().get().flatMap(Line::row).map(RowEdit::delete).ifPresent(make);
        Button delete =
                Ui.button("row-delete", Text.of("edit.delete"), Feather.MINUS, () -> whenLatest(deleteSelected));
        delete.disableProperty().bind(grid.selected().map(Optional::isEmpty));
        return Ui.row("buttons", add, delete);
    }

    private boolean whenLatest(Runnable action) {
        boolean latest = model.version().get() == table.now().latest().version();
        if (latest) {
            action.run();
        } else {
            notice.say(Notice.Tone.INFO, Text.of("edit.notLatestVersion"), notice.dismissButton());
        }
        return latest;
    }

    @Override
    public Optional<String> begin(ChangeRow row, Field column) {
        return whenLatest(() -> {}) ? Optional.of(RowEdit.asTyped(row.get(column))) : Optional.empty();
    }

    @Override
    public boolean commit(ChangeRow row, Field column, String typed) {
        try {
            make.accept(RowEdit.update(row, column, typed));
            notice.clear();
            return true;
        } catch (Problem problem) {
            notice.showDismissible(problem);
            return false;
        }
    }

    private void askForRow() {
        Schema schema = table.now().table().schema();
        GridPane form = Ui.styled(new GridPane(), "facts");
        List<TextField> fields = new ArrayList<>();
        for (Field column : schema.fields()) {
            TextField field = Ui.named(new TextField(), "new-" + fields.size());
            field.setPromptText(column.type());
            field.setAccessibleText(column.name());
            GridPane.setHgrow(field, Priority.ALWAYS);
            form.addRow(fields.size(), Ui.fixed(column.name()), field);
            fields.add(field);
        }
        Runnable insert = () -> make.accept(
                RowEdit.insert(schema, fields.stream().map(TextField::getText).toList()));
        context.dialogs()
                .ask(Text.of("edit.add"), Text.of("edit.add.text"), form, Text.of("playground.insert"), insert);
    }
}
