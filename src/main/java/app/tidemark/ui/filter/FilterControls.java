package app.tidemark.ui.filter;

import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.SegmentedButtons;
import app.tidemark.ui.task.TaskScheduler;
import atlantafx.base.controls.CustomTextField;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Builds the controls of a {@link FilterModel}. */
public record FilterControls(FilterModel model) {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(400);
    private static final int MAX_MENU_COLUMNS = 40;

    /**
     * A toolbar with all the controls.
     *
     * @param columns the columns to filter on, the likeliest first
     */
    public HBox bar(
            ObservableValue<ChangeCounts> counts, Node search, Supplier<List<Field>> columns, ViewKind... views) {
        return Nodes.row("toolbar last", views(views), kinds(counts), search, changedColumn(columns));
    }

    public Node views(ViewKind... offered) {
        HBox box = SegmentedButtons.of("view", List.of(offered), ViewKind::label, model.view(), model.view()::set);
        for (int i = 0; i < offered.length; i++) {
            Nodes.setTooltip((Control) box.getChildren().get(i), offered[i].hint());
        }
        return box;
    }

    /** A count for each kind of line. Clicking one hides or shows that kind. */
    public Node kinds(ObservableValue<ChangeCounts> counts) {
        HBox box = Nodes.row("chips");
        for (ChangeOperation operation : ChangeOperation.values()) {
            String style = Formatters.styleClass(operation);
            ToggleButton chip = Nodes.fixedWidth(new ToggleButton("", new FontIcon(Formatters.icon(operation))));
            Nodes.styled(chip, "chip", style).setId("count-" + style);
            Tooltip hint = new Tooltip();
            chip.setTooltip(hint);
            chip.setOnAction(event -> model.setShown(operation, chip.isSelected()));
            Listeners.watch(
                    () -> {
                        long count = counts.getValue().count(operation);
                        boolean usual = operation.compareTo(ChangeOperation.DELETE) <= 0;
                        chip.setSelected(!model.filter().get().hidden().contains(operation));
                        chip.setText(usual ? Text.of("number", count) : operation.formatCount(count));
                        hint.setText(Text.of(
                                chip.isSelected() ? "filter.hide" : "filter.show", operation.formatCount(count)));
                        chip.setAccessibleText(hint.getText());
                        Nodes.setShown(chip, usual || count > 0);
                    },
                    counts,
                    model.filter());
            box.getChildren().add(chip);
        }
        return box;
    }

    /** A field that takes either search text or a SQL condition. Its icon shows which one the input was read as. */
    public TextField search(TaskScheduler tasks) {
        CustomTextField field = Nodes.growing(Nodes.withId(new CustomTextField(), "search"));
        field.setPromptText(Text.of("filter.prompt"));
        Nodes.setTooltip(field, Text.of("filter.hint"));
        field.setAccessibleText(Text.of("menu.search"));
        field.setMinWidth(110);
        field.textProperty().bindBidirectional(model.typed());
        Listeners.onChange(tasks.debounce(TYPING_PAUSE, model::applyTyped), model.typed());
        field.setOnAction(event -> model.applyTyped());
        Listeners.onKey(field, KeyCode.ESCAPE, field::clear);
        model.filter()
                .subscribe(filter -> field.setLeft(
                        filter.where().isEmpty()
                                ? new FontIcon(Feather.SEARCH)
                                : Nodes.fixedLabel(Text.of("filter.sql"), "sql-mark")));
        return field;
    }

    private Node changedColumn(Supplier<List<Field>> columns) {
        MenuButton button = Nodes.withId(Nodes.menuButton(""), "changed-column");
        button.setMaxWidth(190);
        button.setMinWidth(120);
        button.getItems().add(new MenuItem());
        button.setOnShowing(event -> {
            button.getItems().setAll(Nodes.menuItem(Text.of("filter.anyColumn"), () -> model.setChangedColumn("")));
            columns.get().stream()
                    .limit(MAX_MENU_COLUMNS)
                    .forEach(field -> button.getItems()
                            .add(Nodes.menuItem(field.name(), () -> model.setChangedColumn(field.id()))));
        });
        model.filter().subscribe(filter -> {
            String id = filter.changedColumn();
            Stream<Field> chosen = id.isEmpty()
                    ? Stream.empty()
                    : columns.get().stream().filter(field -> field.id().equals(id));
            String name = chosen.map(Field::name).findFirst().orElse(id.isEmpty() ? Text.of("filter.any") : id);
            button.setText(Text.of("filter.changed", name));
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("active"), !id.isEmpty());
        });
        return Nodes.hideOnPresent(button);
    }
}
