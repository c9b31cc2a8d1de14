package app.tidemark.ui.changes;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.code.SidePanelSplit;
import app.tidemark.ui.control.ColumnPicker;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.NoticeBar;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.export.ExportDialog;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.grid.PagedGrid;
import app.tidemark.ui.grid.RowDetails;
import app.tidemark.ui.screen.Screen;
import app.tidemark.ui.screen.ScreenTarget;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LoadState;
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
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The Changes screen. */
public final class ChangesView extends Screen {
    private static final Duration LOADING_DELAY = Duration.ofMillis(150);

    private final UiContext context;
    private final TableModel table;
    private final ChangesModel model;
    private final ChangesMessages messages;
    private final PagedGrid grid;
    private final CommitPanel commitPanel;
    private final RowHistoryPanel historyPanel;
    private final TimelineView timeline;
    private final NoticeBar progress = new NoticeBar("changes-progress");
    private final NoticeBar warnings = new NoticeBar("changes-notice");
    private final ObjectProperty<ChangeCounts> counts = new SimpleObjectProperty<>(ChangeCounts.NONE);

    private final SidePanelSplit split;

    public ChangesView(UiContext context, TableModel table, Runnable switchFeedOn) {
        this.context = context;
        this.table = table;
        model = new ChangesModel(context, table);
        messages = new ChangesMessages(table, model, switchFeedOn);
        grid = new PagedGrid(context, "changes-grid");
        Tab commitTab = Nodes.tab("tab-commit", Text.of("inspector.commit"));
        Tab historyTab = Nodes.tab("tab-history", Text.of("inspector.history"));
        commitPanel = new CommitPanel(context, table, model, grid.selected(), commitTab.selectedProperty());
        historyPanel = new RowHistoryPanel(context, table, model, grid.selected(), historyTab.selectedProperty());
        Node inspector = inspector(commitTab, historyTab);
        model.sort().bind(grid.sort());
        FilterControls controls = new FilterControls(model.filters());
        Node search = searchControl(controls.search(context.tasks()));
        timeline = new TimelineView(table, model.range(), model::choose);
        NoticeBar rangeProblems = new NoticeBar("range-problem");
        Button export = Nodes.button("export", Text.of("export.button"), this::export);
        export.disableProperty().bind(model.state().map(state -> !model.isComplete()));
        Button everything = Nodes.button("range-all", Text.of("range.all"), model::chooseAll);
        split = Nodes.growing(new SidePanelSplit("changes-code", context.display(), grid, inspector, model.code()));
        HBox rangeBar =
                Nodes.row("toolbar", new RangeFields(model, rangeProblems), Nodes.styled(everything, Styles.FLAT));
        Nodes.add(rangeBar, Nodes.hideOnPresent(timeline.zoomButtons()), Nodes.spacer(), reconstructButton());
        Nodes.add(rangeBar, Nodes.hideOnPresent(keyButton()), Nodes.hideOnPresent(export));
        HBox filterBar = controls.bar(counts, search, this::changedColumns, ViewKind.values());
        Nodes.add(filterBar, Nodes.hideOnPresent(grid.columnChoice().button(context.dialogs(), true)));
        Nodes.add(this, timeline, rangeBar, filterBar, rangeProblems, warnings, split, progress);
        // Delay the loading state: most reads finish sooner, and drawing it would double their time.
        Runnable later = context.tasks().debounce(LOADING_DELAY, () -> {
            if (model.state().get().isLoading()) {
                showState();
            }
        });
        Runnable now = this::showState;
        model.state().subscribe(state -> (state.isLoading() ? later : now).run());
        Listeners.watch(
                () -> messages.showProgress(progress), model.state(), model.busy(), model.progress(), table.timeline());
        model.longReadBytes().subscribe(() -> {
            messages.showProgress(progress);
            if (model.state().get().isLoading()) {
                showState();
            }
        });
    }

    /** The tabs beside the grid. Only the selected tab does any work. */
    private Node inspector(Tab commitTab, Tab historyTab) {
        Tab rowTab = Nodes.tab("tab-row", Text.of("inspector.row"));
        Tab columnsTab = Nodes.tab("tab-columns", Text.of("inspector.columns"));
        TabPane tabs = Nodes.inspectorTabs();
        Runnable showCommit = () -> tabs.getSelectionModel().select(commitTab);
        commitTab.setContent(Nodes.scrollPane(commitPanel));
        rowTab.setContent(new RowDetails(context.dialogs(), grid.selected()));
        historyTab.setContent(Nodes.scrollPane(historyPanel));
        columnsTab.setContent(
                Nodes.scrollPane(new ChangedColumnsPanel(model, columnsTab.selectedProperty(), showCommit)));
        tabs.getTabs().addAll(List.of(commitTab, rowTab, historyTab, columnsTab));
        tabs.setMinWidth(300);
        return tabs;
    }

    private Node reconstructButton() {
        CheckBox box = Nodes.fixedWidth(Nodes.withId(new CheckBox(Text.of("reconstruct.label")), "reconstruct"));
        Nodes.setTooltip(box, Text.of("reconstruct.hint"));
        box.selectedProperty().bindBidirectional(model.reconstruct());
        Runnable update = () -> Nodes.setShown(
                box, box.isSelected() || table.current().commits().stream().anyMatch(Commit::canBeReconstructed));
        Listeners.watch(update, table.timeline(), model.reconstruct());
        return box;
    }

    private Node keyButton() {
        Button button = Nodes.button("key", "", Feather.KEY, () -> {
            ColumnPicker picker = new ColumnPicker(
                    table.current().columns(model.range().get()), table.key().get());
            Runnable accept = () -> table.setKey(picker.checked());
            context.dialogs().ask(Text.of("key.title"), Text.of("key.hint"), picker, Text.of("key.accept"), accept);
        });
        button.setMinWidth(110);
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
        return button;
    }

    private List<Field> changedColumns() {
        Set<String> changed = model.list().flatMap(ChangeList::changedColumns).orElse(Set.of());
        return table.current().columns(model.range().get()).fields().stream()
                .sorted(Comparator.comparing(field -> !changed.contains(field.id())))
                .toList();
    }

    private void export() {
        VersionRange range = model.range().get();
        String name = table.location().name() + "-v" + range.from() + "-" + range.to();
        model.list().ifPresent(list -> new ExportDialog(context).start(list, name, true, model.frozen()));
    }

    private void showState() {
        LoadState<ChangesModel.Result> state = model.state().get();
        messages.showWarnings(warnings);
        if (state instanceof LoadState.Loaded<ChangesModel.Result> loaded) {
            ChangeList list = loaded.value().list();
            List<String> key = list.findings().key().stream().map(Field::id).toList();
            PagedGrid.Options options =
                    new PagedGrid.Options(Optional.of(list.view()), key, list.changedColumns(), true);
            grid.show(list, options, loaded.value().scroll());
            if (list.rows() == 0) {
                messages.showEmptyState(grid.overlay(), list);
            } else {
                grid.overlay().clear();
            }
            counts.set(list.counts());
            String size = list.view() == ViewKind.RAW
                    ? Text.of("status.rows", list.rows())
                    : Text.of("status.changes", list.rows());
            status().set(Text.of("status.range", size, model.range().get().inWords(), Formatters.zone()));
            return;
        }
        grid.clear();
        counts.set(ChangeCounts.NONE);
        status().set("");
        if (state instanceof LoadState.Failed<?> failed && failed.problem().isUsageError()) {
            grid.overlay().showError(failed.problem());
        } else if (state instanceof LoadState.Failed<?> failed) {
            grid.overlay().showError(failed.problem(), StatePane.retryButton(model::load));
        } else if (state instanceof LoadState.Cancelled) {
            grid.overlay().showCancelled(model::load);
        } else {
            String title = Text.of("changes.reading", model.range().get().inWords());
            if (model.longReadBytes().get() > 0) {
                title = messages.longRead();
            }
            grid.overlay().showProgress(title, context.sparkStartingText(), model.progress(), messages.cancelButton());
        }
    }

    @Override
    public void showTarget(ScreenTarget target) {
        model.filters().reset();
        model.filters().view().set(target.view());
        model.choose(target.versions());
        split.highlight(target.highlight());
    }

    @Override
    public void close() {
        grid.clear();
        split.close();
        commitPanel.close();
        historyPanel.close();
        timeline.close();
        model.close();
    }
}
