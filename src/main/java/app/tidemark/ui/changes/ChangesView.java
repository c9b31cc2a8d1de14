package app.tidemark.ui.changes;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.ColumnPicker;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.ScreenTarget;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.export.ExportFlow;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.grid.Grid;
import app.tidemark.ui.timeline.TimelineView;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The Changes screen. */
public final class ChangesView extends Screen {
    private static final Duration PATIENCE = Duration.ofMillis(150);

    private final Desk context;
    private final TableModel table;
    private final ChangesModel model;
    private final Remarks messages;
    private final Grid grid;
    private final Inspector inspector;
    private final TextField search;
    private final Notice progress = new Notice("changes-progress");
    private final Notice warnings = new Notice("changes-notice");
    private final ObjectProperty<ChangeCounts> counts = new SimpleObjectProperty<>(ChangeCounts.NONE);

    private final SidePane split;

    public ChangesView(Desk context, TableModel table, Runnable switchFeedOn) {
        this.context = context;
        this.table = table;
        model = new ChangesModel(context, table);
        messages = new Remarks(table, model, switchFeedOn);
        grid = new Grid(context, "changes-grid");
        inspector = new Inspector(context, table, model, grid.selected());
        model.sort().bind(grid.sort());
        FilterControls controls = new FilterControls(model.filters());
        search = controls.search(context.tasks());
        TimelineView timeline = new TimelineView(table, model.range(), model::choose);
        Notice rangeProblems = new Notice("range-problem");
        Button export = Ui.button("export", Text.of("export.button"), this::export);
        export.disableProperty().bind(model.state().map(state -> !model.isComplete()));
        Button everything = Ui.button(
                "range-all",
                Text.of("range.all"),
                () -> model.choose(table.now().versions()));
        split = Ui.growing(new SidePane("changes-code", context.display(), grid, inspector.node(), model.code()));
        HBox rangeBar = Ui.row("toolbar", new RangeFields(model, rangeProblems), Ui.styled(everything, Styles.FLAT));
        Ui.add(rangeBar, Ui.clutter(timeline.zoomButtons()), Ui.spacer(), reconstructButton());
        Ui.add(rangeBar, Ui.clutter(keyButton()), Ui.clutter(export));
        HBox filterBar = controls.bar(counts, search, this::changedColumns, ViewKind.values());
        Ui.add(filterBar, Ui.clutter(grid.columnChoice().button(context.dialogs(), true)));
        Ui.add(this, timeline, rangeBar, filterBar, rangeProblems, warnings, split, progress);
        // Delay the loading state: most reads finish sooner, and drawing it would double their time.
        Runnable later = context.tasks().whenQuiet(PATIENCE, () -> {
            if (model.state().get().isLoading()) {
                showState();
            }
        });
        Runnable now = this::showState;
        model.state().subscribe(state -> (state.isLoading() ? later : now).run());
        Listeners.watch(() -> messages.showProgress(progress), model.state(), model.busy(), model.progress());
    }

    private Node reconstructButton() {
        CheckBox box = Ui.whole(Ui.named(new CheckBox(Text.of("reconstruct.label")), "reconstruct"));
        Ui.hint(box, Text.of("reconstruct.hint"));
        box.selectedProperty().bindBidirectional(model.reconstruct());
        Listeners.watch(
                () -> Ui.show(
                        box, box.isSelected() || table.now().commits().stream().anyMatch(Commit::canBeReconstructed)),
                table.timeline(),
                model.reconstruct());
        return box;
    }

    private Node keyButton() {
        Button button = Ui.button("key", "", Feather.KEY, () -> {
            ColumnPicker picker = new ColumnPicker(
                    table.now().columns(model.range().get()), table.key().get());
            Runnable accept = () -> table.setKey(picker.ticked());
            context.dialogs().ask(Text.of("key.title"), Text.of("key.hint"), picker, Text.of("key.accept"), accept);
        });
        button.setMinWidth(110);
        button.setMaxWidth(240);
        Listeners.watch(
                () -> {
                    String names = table.key().get().stream()
                            .flatMap(id -> table.now().table().schema().withStoredId(id).stream())
                            .map(Field::name)
                            .collect(joining(", "));
                    button.setText(Text.of("key.button", names.isEmpty() ? Text.of("key.automatic") : names));
                },
                table.key(),
                table.timeline());
        return button;
    }

    private List<Field> changedColumns() {
        Set<String> changed = model.list().flatMap(ChangeList::changedColumns).orElse(Set.of());
        return table.now().columns(model.range().get()).fields().stream()
                .sorted(Comparator.comparing(field -> !changed.contains(field.id())))
                .toList();
    }

    private void export() {
        VersionRange range = model.range().get();
        String name = table.location().name() + "-v" + range.from() + "-" + range.to();
        model.list().ifPresent(list -> new ExportFlow(context).start(list, name, true, model.frozen()));
    }

    private void showState() {
        LoadState<ChangesModel.Result> state = model.state().get();
        messages.showRemarks(warnings);
        if (state instanceof LoadState.Loaded<ChangesModel.Result> loaded) {
            ChangeList list = loaded.value().list();
            List<String> key = list.findings().key().stream().map(Field::id).toList();
            Grid.Look options = new Grid.Look(Optional.of(list.view()), key, list.changedColumns(), true);
            grid.show(list, options, loaded.value().place());
            if (list.rows() == 0) {
                messages.showEmptyState(grid.overlay(), list);
            } else {
                grid.overlay().clear();
            }
            counts.set(list.counts());
            String size = list.view() == ViewKind.RAW
                    ? Text.of("status.rows", list.rows())
                    : Text.of("status.changes", list.rows());
            status().set(Text.of("status.range", size, model.range().get().inWords(), Words.zone()));
            return;
        }
        grid.clear();
        counts.set(ChangeCounts.NONE);
        status().set("");
        if (state instanceof LoadState.Failed<?> failed && failed.problem().isWrongUsage()) {
            grid.overlay().showError(failed.problem());
        } else if (state instanceof LoadState.Failed<?> failed) {
            grid.overlay().showError(failed.problem(), StatePane.retryButton(model::load));
        } else if (state instanceof LoadState.Cancelled) {
            grid.overlay().showCancelled(model::load);
        } else {
            String title = Text.of("changes.reading", model.range().get().inWords());
            grid.overlay().showProgress(title, context.sparkStartingText(), model.progress(), messages.cancelButton());
        }
    }

    @Override
    public void showTarget(ScreenTarget target) {
        model.filters().reset();
        model.filters().view().set(target.view());
        model.choose(target.versions());
        split.light(target.highlight());
    }

    @Override
    public void focusSearch() {
        search.requestFocus();
    }

    @Override
    public void close() {
        grid.clear();
        split.close();
        inspector.close();
        model.close();
    }
}
