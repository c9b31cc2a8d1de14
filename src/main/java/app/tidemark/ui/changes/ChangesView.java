package app.tidemark.ui.changes;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Gap;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.teach.lesson.Look;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.ColumnPicker;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.export.ExportFlow;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.grid.Grid;
import app.tidemark.ui.timeline.TimelineView;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Changes screen. */
public final class ChangesView implements Screen {
    private final Desk desk;
    private final TableModel table;
    private final ChangesModel model;
    private final Runnable switchFeedOn;
    private final Grid grid;
    private final Inspector inspector;
    private final TextField search;
    private final Notice remarks = new Notice("changes-notice");
    private final ObjectProperty<ChangeCounts> counts = new SimpleObjectProperty<>(ChangeCounts.NONE);
    private final StringProperty status = new SimpleStringProperty("");
    private final SidePane split;
    private final VBox root;

    public ChangesView(Desk desk, TableModel table, Runnable switchFeedOn) {
        this.desk = desk;
        this.table = table;
        this.switchFeedOn = switchFeedOn;
        model = new ChangesModel(desk, table);
        grid = new Grid(desk, "changes-grid");
        inspector = new Inspector(desk, table, model, grid.selected());
        model.sort().bind(grid.sort());
        FilterControls controls = new FilterControls(model.filters());
        search = controls.search(desk.tasks());
        TimelineView timeline = new TimelineView(table, model.range(), model::choose);
        Notice rangeProblems = new Notice("range-problem");
        Button export = Ui.button("export", Text.of("export.button"), null, this::export);
        export.disableProperty()
                .bind(model.state()
                        .map(state -> !(state instanceof ChangesModel.State.Showing showing && showing.complete())));
        Button everything = Ui.styled(
                Ui.button(
                        "range-all",
                        Text.of("range.all"),
                        null,
                        () -> model.choose(table.now().versions())),
                Styles.FLAT);
        split = Ui.growing(new SidePane("changes-code", desk.display(), grid, inspector, model.code()));
        root = Ui.column(
                "screen",
                timeline,
                Ui.row(
                        "toolbar",
                        new RangeFields(model, rangeProblems),
                        everything,
                        Ui.clutter(timeline.zoomButtons()),
                        Ui.spacer(),
                        reconstructButton(),
                        Ui.clutter(keyButton()),
                        Ui.clutter(export)),
                Ui.styled(
                        Ui.row(
                                "toolbar",
                                controls.views(ViewKind.values()),
                                controls.kinds(counts),
                                search,
                                controls.changedColumn(this::changedColumns),
                                Ui.clutter(grid.columnChoice().button(desk.dialogs(), true))),
                        "last"),
                rangeProblems,
                remarks,
                split);
        Ui.watch(this::showState, model.state());
        Ui.watch(this::showRemarks, model.state(), model.busy(), model.progress());
    }

    private Node reconstructButton() {
        CheckBox box = Ui.whole(Ui.named(new CheckBox(Text.of("reconstruct.label")), "reconstruct"));
        box.setTooltip(new Tooltip(Text.of("reconstruct.hint")));
        box.selectedProperty().bindBidirectional(model.reconstruct());
        Ui.watch(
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
            desk.dialogs()
                    .ask(
                            Text.of("key.title"),
                            Ui.column("form", Ui.paragraph(Text.of("key.hint"), Styles.TEXT_MUTED), picker),
                            Text.of("key.accept"),
                            () -> table.setKey(picker.ticked()));
        });
        button.setMinWidth(110);
        button.setMaxWidth(240);
        Ui.watch(
                () -> {
                    String names = table.key().get().stream()
                            .flatMap(id -> table.now().table().schema().withId(id).stream())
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
        model.list()
                .ifPresent(list -> new ExportFlow(desk)
                        .start(
                                list,
                                table.location().name() + "-v" + range.from() + "-" + range.to(),
                                true,
                                model.frozen()));
    }

    private void showState() {
        ChangesModel.State state = model.state().get();
        Button retry = Ui.button("retry", Text.of("action.retry"), Feather.REFRESH_CW, model::load);
        if (state instanceof ChangesModel.State.Showing showing) {
            ChangeList list = showing.list();
            List<String> key = list.findings().key().stream().map(Field::id).toList();
            grid.show(list, new Grid.Look(Optional.of(list.view()), key, list.changedColumns(), true), showing.place());
            grid.cover(list.rows() == 0 ? Optional.of(nothingToShow(list)) : Optional.empty());
            counts.set(list.counts());
            String size = list.view() == ViewKind.RAW
                    ? Text.of("status.rows", list.rows())
                    : Text.of("status.changes", list.rows());
            status.set(Text.of("status.range", size, model.range().get().inWords(), Words.zone()));
            return;
        }
        grid.clear();
        counts.set(ChangeCounts.NONE);
        status.set("");
        if (state instanceof ChangesModel.State.Failed failed) {
            grid.cover(Optional.of(
                    failed.problem().isWrongUsage()
                            ? Placeholder.of(failed.problem())
                            : Placeholder.of(failed.problem(), retry)));
        } else if (state instanceof ChangesModel.State.Cancelled) {
            grid.cover(Optional.of(Placeholder.of(Feather.SLASH, Text.of("changes.cancelled"), "", retry)));
        } else {
            grid.cover(Optional.of(Placeholder.working(
                    Text.of("changes.reading", model.range().get().inWords()),
                    desk.services().engine().isReady() ? "" : Text.of("spark.waiting"),
                    model.progress(),
                    cancelButton())));
        }
    }

    private Button cancelButton() {
        return Ui.button("cancel-read", Text.of("action.cancel"), null, model::cancel);
    }

    private Node nothingToShow(ChangeList list) {
        if (!model.filters().filter().get().equals(Filter.NONE)) {
            return Placeholder.of(
                    Feather.FILTER,
                    Text.of("changes.noMatch"),
                    Text.of("changes.noMatch.next"),
                    Ui.button("clear-filters", Text.of("filter.clear"), null, model.filters()::reset));
        }
        VersionRange range = model.range().get();
        if (list.findings().gaps().stream()
                        .mapToLong(gap -> gap.versions().size())
                        .sum()
                < range.size()) {
            return Placeholder.of(
                    Feather.INBOX,
                    Text.of("changes.empty", range.inWords()),
                    Text.of(list.view() == ViewKind.NET ? "changes.empty.net" : "changes.empty.next"));
        }
        List<Node> actions = new ArrayList<>();
        if (canReconstruct()) {
            actions.add(Ui.styled(
                    Ui.button(
                            "reconstruct-now",
                            Text.of("reconstruct.label"),
                            Feather.TOOL,
                            () -> model.reconstruct().set(true)),
                    Styles.ACCENT));
        }
        if (!table.now().table().feedOn()) {
            actions.add(Ui.button("switch-on", Text.of("feed.switchOn"), null, switchFeedOn));
        }
        return Placeholder.of(
                Feather.EYE_OFF,
                Text.of(
                        "changes.unreadable",
                        range.inWords(),
                        list.findings().gaps().get(0).coverage().reason()),
                canReconstruct() ? Text.of("reconstruct.hint") : Text.of("changes.unreadable.next"),
                actions.toArray(Node[]::new));
    }

    private boolean canReconstruct() {
        return !model.reconstruct().get()
                && table.now().commits(model.range().get()).stream()
                        .anyMatch(commit -> commit.canBeReconstructed()
                                && commit.footprint().files() > 0);
    }

    private void showRemarks() {
        if (!(model.state().get() instanceof ChangesModel.State.Showing showing)) {
            remarks.clear();
        } else if (!showing.complete() && model.busy().get()) {
            remarks.say(
                    Notice.Tone.INFO,
                    Text.of("changes.readingOlder", Math.max(0, model.progress().get())),
                    cancelButton());
        } else if (!showing.complete()) {
            remarks.say(
                    Notice.Tone.WARNING,
                    Text.of("changes.partial"),
                    Ui.button("read-rest", Text.of("changes.readRest"), null, model::load));
        } else {
            List<Gap> gaps = showing.list().findings().gaps();
            List<String> words =
                    new ArrayList<>(gaps.stream().limit(3).map(Gap::inWords).toList());
            if (gaps.size() > words.size()) {
                words.add(Text.of("changes.moreGaps", gaps.size() - words.size()));
            }
            words.addAll(showing.list().remarks());
            boolean said = showing.list().rows() == 0
                    && gaps.size() == 1
                    && gaps.get(0).versions().equals(model.range().get());
            if (words.isEmpty() || said) {
                remarks.clear();
            } else {
                Node[] actions = canReconstruct()
                        ? new Node[] {
                            Ui.button(
                                    "reconstruct-gaps",
                                    Text.of("reconstruct.label"),
                                    Feather.TOOL,
                                    () -> model.reconstruct().set(true))
                        }
                        : new Node[0];
                remarks.say(
                        gaps.isEmpty() && showing.list().findings().duplicateKeys() == 0
                                ? Notice.Tone.INFO
                                : Notice.Tone.WARNING,
                        String.join(" ", words),
                        actions);
            }
        }
    }

    @Override
    public void follow(Look look, VersionRange versions) {
        model.filters().reset();
        model.filters().view().set(look.view());
        model.choose(versions);
        split.light(look.find());
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public ObservableValue<String> status() {
        return status;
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
