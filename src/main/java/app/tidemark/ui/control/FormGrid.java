package app.tidemark.ui.control;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A two-column layout of labels and fields, which can be cleared and refilled. */
public final class FormGrid extends GridPane {
    private static final double LABEL_WIDTH = 140;

    public FormGrid() {
        getStyleClass().add("fields");
        ColumnConstraints fields = new ColumnConstraints();
        fields.setHgrow(Priority.ALWAYS);
        getColumnConstraints().addAll(List.of(new ColumnConstraints(LABEL_WIDTH), fields));
    }

    public void clear() {
        getChildren().clear();
    }

    /** Adds a row. The control gets the name as its accessible text, and any spare width. */
    public void add(String name, Node control, Node... beside) {
        Label label = Nodes.paragraph(name);
        label.setLabelFor(control);
        if (!name.isEmpty()) {
            control.setAccessibleText(name);
        }
        HBox row = Nodes.row("buttons", Nodes.growing(control));
        row.getChildren().addAll(beside);
        addRow(getRowCount(), label, row);
    }
}
