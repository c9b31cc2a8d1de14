package app.tidemark.ui.data;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.TableRows;
import app.tidemark.model.Filter;
import app.tidemark.model.Protocol;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.teach.RowEdit;
import app.tidemark.teach.lesson.Look;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.VersionStepper;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.export.ExportFlow;
import app.tidemark.ui.filter.FilterControls;
import app.tidemark.ui.grid.Grid;
import app.tidemark.ui.grid.RowDetails;
import atlantafx.base.theme.Styles;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Data screen. */
public final class DataView implements Screen {
    private final Desk desk;
    private final TableModel table;
    private final DataModel model;
    private final Grid grid;
    private final SidePane split;
    private final boolean editable;
    private final TextField search;
    private final Notice notice = new Notice("data-notice");
    private final VBox definition = Ui.named(Ui.column("panel"), "definition");
    private final StringProperty status = new SimpleStringProperty("");
    private final VBox root;

    /** @param edit present for the playground */
    public DataView(Desk desk, TableModel table, Optional<Consumer<RowEdit>> edit) {
        this.desk = desk;
        this.table = table;
        editable = edit.isPresent();
        model = new DataModel(desk, table, editable);
        grid = new Grid(desk, "data-grid");
        model.sort().bind(grid.sort());
        search = new FilterControls(model.filters()).search(desk.tasks());
        Button export = Ui.button("data-export", Text.of("export.button"), null, this::export);
        export.disableProperty()
                .bind(model.state().map(state -> !(state instanceof DataModel.State.Showing showing) || showing.cut()));
        TabPane side = Ui.styled(
                new TabPane(
                        new Tab(Text.of("data.table"), Ui.scrolling(definition)),
                        new Tab(Text.of("inspector.row"), new RowDetails(desk.dialogs(), grid.selected()))),
                "inspector",
                Styles.DENSE);
        side.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        side.setAccessibleText(Text.of("inspector.name"));
        split = Ui.growing(new SidePane("data-code", desk.display(), grid, side, model.code()));
        HBox toolbar = Ui.row(
                "toolbar",
                Ui.fixed(Text.of("data.asOf")),
                new VersionStepper(
                        "data", table, model.version(), problem -> notice.say(problem, notice.dismissButton())),
                Ui.clutter(search));
        edit.map(make -> new RowEditing(desk, table, model, notice, make))
                .ifPresentOrElse(
                        editing -> {
                            grid.allowEditing(editing);
                            toolbar.getChildren().add(editing.buttons(grid));
                        },
                        () -> toolbar.getChildren().add(grid.columnChoice().button(desk.dialogs(), false)));
        toolbar.getChildren().add(Ui.clutter(export));
        root = Ui.column("screen", Ui.styled(toolbar, "first", "last"), notice, split);
        Ui.watch(this::showDefinition, model.version());
        Ui.watch(this::showState, model.state());
    }

    private void export() {
        if (model.state().get() instanceof DataModel.State.Showing showing) {
            new ExportFlow(desk)
                    .start(
                            showing.list(),
                            table.location().name() + "-v" + model.version().get(),
                            false,
                            new SimpleBooleanProperty());
        }
    }

    private void showDefinition() {
        definition.getChildren().clear();
        table.now().commits(VersionRange.of(model.version().get())).stream()
                .filter(commit -> commit.definition() != null)
                .forEach(commit -> {
                    TableDefinition known = commit.table();
                    Protocol protocol = known.protocol();
                    String columns = known.schema().fields().stream()
                            .map(field -> Text.of("column.withType", field.name(), field.type()))
                            .collect(joining("\n"));
                    definition
                            .getChildren()
                            .addAll(
                                    Ui.column(
                                            "section",
                                            Ui.paragraph(Words.title(commit), "panel-title"),
                                            Ui.label(Words.time(commit.time()), Styles.TEXT_MUTED)),
                                    Ui.fact(Text.of("data.schema"), columns),
                                    Ui.fact(Text.of("data.partitions"), orNone(known.partitionColumns())),
                                    Ui.fact(
                                            Text.of("data.protocol"),
                                            Text.of("protocol.reader", protocol.readerVersion()) + ", "
                                                    + Text.of("protocol.writer", protocol.writerVersion())),
                                    Ui.fact(Text.of("data.readerFeatures"), orNone(protocol.readerFeatures())),
                                    Ui.fact(Text.of("data.writerFeatures"), orNone(protocol.writerFeatures())),
                                    Ui.fact(Text.of("data.id"), known.id()),
                                    Ui.label(Text.of("data.properties"), "section-title"));
                    known.properties()
                            .forEach((name, value) -> definition.getChildren().add(Ui.fact(name, value)));
                });
    }

    private static String orNone(Collection<String> names) {
        return names.isEmpty() ? Text.of("doctor.none") : String.join(", ", names);
    }

    private void showState() {
        DataModel.State state = model.state().get();
        notice.clear();
        if (state instanceof DataModel.State.Showing showing) {
            grid.show(
                    showing.list(),
                    new Grid.Look(Optional.empty(), table.key().get(), Optional.empty(), true),
                    showing.place());
            boolean filtered = !model.filters().filter().get().equals(Filter.NONE);
            grid.cover(
                    showing.list().rows() > 0
                            ? Optional.empty()
                            : Optional.of(Placeholder.of(
                                    Feather.INBOX, filtered ? Text.of("changes.noMatch") : Text.of("data.empty"), "")));
            status.set((editable ? Text.of("edit.hint") + " · " : "")
                    + Text.of(
                            "status.range",
                            Text.of("status.rows", showing.list().rows()),
                            VersionRange.of(model.version().get()).inWords(),
                            Words.zone()));
            if (showing.cut()) {
                notice.say(Notice.Tone.WARNING, Text.of("data.cut", TableRows.MAX_ROWS));
            }
            return;
        }
        grid.clear();
        status.set("");
        if (state instanceof DataModel.State.Failed failed) {
            grid.cover(Optional.of(Placeholder.of(failed.problem())));
        } else if (state instanceof DataModel.State.Cancelled) {
            grid.cover(Optional.of(Placeholder.of(
                    Feather.SLASH,
                    Text.of("changes.cancelled"),
                    "",
                    Ui.button("retry", Text.of("action.retry"), Feather.REFRESH_CW, model::load))));
        } else {
            grid.cover(Optional.of(Placeholder.working(
                    Text.of(
                            "changes.reading",
                            VersionRange.of(model.version().get()).inWords()),
                    desk.services().engine().isReady() ? "" : Text.of("spark.waiting"),
                    Ui.button("cancel-read", Text.of("action.cancel"), null, model::cancel))));
        }
    }

    @Override
    public void follow(Look look, VersionRange versions) {
        model.version().set(versions.to());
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
        model.close();
    }
}
