package app.tidemark.ui.changes;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.RoutineColumns;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.UpdateSummary;
import app.tidemark.ui.control.ColumnPicker;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.grid.ColumnVisibility;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The bar above the grid that names the columns that changed and those that are ignored, and sets the key. */
final class ColumnBar extends HBox {
    private static final int MAX_CHANGED = 4;
    private static final int MAX_IGNORED = 2;

    private final UiContext context;
    private final TableModel table;
    private final ChangesModel model;
    private final FlowPane chips = Nodes.growing(Nodes.withId(new FlowPane(6, 3), "column-chips"));

    ColumnBar(UiContext context, TableModel table, ChangesModel model, ColumnVisibility visibility) {
        this.context = context;
        this.table = table;
        this.model = model;
        getStyleClass().addAll("toolbar", "last");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        chips.setMinWidth(0);
        chips.setPrefWrapLength(100);
        chips.setAlignment(Pos.CENTER_LEFT);
        Nodes.add(this, chips, visibility.foldButton(), keyButton(), menu(visibility));
        model.onlyChangedColumns().bindBidirectional(visibility.onlyChanged());
        // While a list is loading, the chips of the last one stay, so that nothing moves under the pointer.
        Listeners.onChange(() -> model.listing().ifPresent(this::showChips), model.state());
    }

    private void showChips(Listing listing) {
        ChangeList list = listing.list();
        ChangeFilter filter = model.filters().filter().get();
        Map<String, Long> counts = list.findings().comparison().updates().stream()
                .filter(known -> !(model.subject().get() instanceof Subject.OneRow))
                .flatMap(updates -> updates.columns().stream())
                .collect(Collectors.toMap(found -> found.column().id(), UpdateSummary.ColumnSummary::changed));
        List<Node> changed = Stream.concat(
                        Stream.of(filter.changedColumn()),
                        listing.order().changed().stream().filter(counts::containsKey))
                .distinct()
                .flatMap(id -> list.columns().withId(id).stream())
                .limit(MAX_CHANGED)
                .map(column -> changedChip(column, counts.getOrDefault(column.id(), 0L), filter))
                .toList();
        List<Field> ignored = list.columns().fields().stream()
                .filter(column -> list.findings().comparison().ignored().contains(column.id()))
                .filter(column -> listing.snapshots().stream()
                        .noneMatch(pair -> pair.unmatchedColumns().contains(column.id())))
                .toList();
        chips.getChildren().clear();
        addGroup("chips.changed", changed, counts.size());
        addGroup(
                "chips.ignored",
                ignored.stream().limit(MAX_IGNORED).map(this::ignoredChip).toList(),
                ignored.size());
        RoutineColumns.in(list).stream().limit(1).forEach(column -> {
            Button offer = Nodes.button(
                    "ignore-offer",
                    Text.of("chips.offer", column.name()),
                    Feather.EYE_OFF,
                    () -> model.setIgnored(column, true));
            Nodes.setTooltip(offer, Text.of("chips.offer.hint", column.name()));

            Nodes.add(chips, Nodes.styled(offer, Styles.SMALL, Styles.FLAT, Styles.ACCENT));
        });
    }

    private void addGroup(String titleKey, List<Node> shown, int all) {
        if (!shown.isEmpty()) {
            Nodes.add(chips, Nodes.fixedLabel(Text.of(titleKey), "fact-name"));
            chips.getChildren().addAll(shown);
        }
        if (all > shown.size()) {
            Nodes.add(chips, Nodes.fixedLabel(Text.of("chips.more", all - shown.size()), "fact-name"));
        }
    }

    private Node changedChip(Field column, long count, ChangeFilter filter) {
        ToggleButton chip = Nodes.styled(new ToggleButton(Text.of("chips.count", column.name(), count)), "column-chip");
        chip.setMnemonicParsing(false);
        chip.setSelected(filter.changedColumn().equals(column.id()));
        chip.setOnAction(
                event -> model.change(() -> model.filters().setChangedColumn(chip.isSelected() ? column.id() : "")));
        chip.setContextMenu(new ContextMenu(
                Nodes.menuItem(Text.of("chips.offer", column.name()), () -> model.setIgnored(column, true))));
        Nodes.setTooltip(chip, Text.of("chips.count.hint", column.name()));
        return chip;
    }

    private Node ignoredChip(Field column) {
        Button chip = Nodes.button("unignore", column.name(), Feather.X, () -> model.setIgnored(column, false));
        chip.setContentDisplay(ContentDisplay.RIGHT);

        Nodes.setTooltip(chip, Text.of("chips.ignored.hint", column.name()));
        return Nodes.styled(chip, "column-chip", "ignored");
    }

    private Node menu(ColumnVisibility visibility) {
        CheckMenuItem columns = new CheckMenuItem(Text.of("grid.columns.onlyChanged"));
        columns.setId("only-changed");
        columns.selectedProperty().bindBidirectional(visibility.onlyChanged());
        CheckMenuItem rows = new CheckMenuItem(Text.of("ignore.hideRows"));
        rows.setId("hide-unchanged");
        rows.setOnAction(event -> model.filters().setShown(ChangeOperation.UNCHANGED, !rows.isSelected()));
        model.filters().filter().subscribe(filter -> rows.setSelected(filter.hidesUnchanged()));
        MenuButton button = Nodes.styled(visibility.button(context.dialogs()), Styles.SMALL);
        button.getItems()
                .addAll(Nodes.menuItem("ignore", Text.of("ignore.choose"), this::askForIgnored), columns, rows);
        return button;
    }

    private void askForIgnored() {
        Schema offered = ownColumns();
        Set<String> ignored = model.filters().filter().get().ignored();
        ColumnPicker picker = new ColumnPicker(offered, ignored);
        Runnable accept = () -> model.filters()
                .setIgnored(Stream.concat(
                                ignored.stream().filter(id -> offered.withId(id).isEmpty()),
                                picker.checked().stream().map(Field::id))
                        .toList());
        context.dialogs()
                .ask(Text.of("ignore.title"), Text.of("ignore.hint"), picker, Text.of("ignore.accept"), accept);
    }

    private Schema ownColumns() {
        return model.isOfRange()
                ? model.selection().columns()
                : table.current().table().schema();
    }

    private Node keyButton() {
        Button button = Nodes.button("key", "", Feather.KEY, () -> {
            ColumnPicker picker = new ColumnPicker(ownColumns(), table.key().get());
            Runnable accept = () -> table.setKey(picker.checked());
            context.dialogs().ask(Text.of("key.title"), Text.of("key.hint"), picker, Text.of("key.accept"), accept);
        });
        button.setMaxWidth(240);
        Listeners.watch(
                () -> {
                    String names = table.key().get().stream()
                            .flatMap(id -> table.current().table().schema().withStoredId(id).stream())
                            .map(Field::name)
                            .collect(joining(", "));
                    button.setText(Text.of("key.button", names.isEmpty() ? Text.of("key.automatic") : names));
                },
                table.key(),
                table.timeline());
        return Nodes.styled(button, Styles.SMALL);
    }
}
