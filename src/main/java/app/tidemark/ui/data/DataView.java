package app.tidemark.ui.data;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Commit;
import app.tidemark.model.Filter;
import app.tidemark.model.Protocol;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.code.SidePane;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.ScreenTarget;
import app.tidemark.ui.common.StatePane;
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
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Data screen. */
public final class DataView extends Screen {
    private final Desk context;
    private final TableModel table;
    private final DataModel model;
    private final Grid grid;
    private final SidePane split;
    private final boolean editable;
    private final TextField search;
    private final Notice notice = new Notice("data-notice");
    private final VBox definition = Ui.named(Ui.column("panel"), "definition");

    /** @param edit present for the playground */
    public DataView(Desk context, TableModel table, Optional<Consumer<RowEdit>> edit) {
        this.context = context;
        this.table = table;
        editable = edit.isPresent();
        model = new DataModel(context, table, editable);
        grid = new Grid(context, "data-grid");
        model.sort().bind(grid.sort());
        search = new FilterControls(model.filters()).search(context.tasks());
        Button export = Ui.button("data-export", Text.of("export.button"), this::export);
        export.disableProperty()
                .bind(model.state()
                        .map(state ->
                                state.result().map(DataModel.Result::truncated).orElse(true)));
        TabPane side = Ui.inspectorTabs(
                new Tab(Text.of("data.table"), Ui.scrolling(definition)),
                new Tab(Text.of("inspector.row"), new RowDetails(context.dialogs(), grid.selected())));
        split = Ui.growing(new SidePane("data-code", context.display(), grid, side, model.code()));
        HBox toolbar = Ui.row(
                "toolbar first last",
                Ui.fixed(Text.of("data.asOf")),
                new VersionStepper("data", table, model.version(), notice::showDismissible),
                Ui.clutter(search));
        edit.map(make -> new RowEditing(context, table, model, notice, make))
                .ifPresentOrElse(
                        editing -> {
                            grid.allowEditing(editing);
                            toolbar.getChildren().add(editing.buttons(grid));
                        },
                        () -> toolbar.getChildren().add(grid.columnChoice().button(context.dialogs(), false)));
        toolbar.getChildren().add(Ui.clutter(export));
        Ui.add(this, toolbar, notice, split);
        Listeners.watch(() -> showDefinition(), model.version());
        model.state().subscribe(this::showState);
    }

    private void export() {
        String name = table.location().name() + "-v" + model.version().get();
        model.state().get().result().ifPresent(result -> new ExportFlow(context).start(result.list(), name));
    }

    private void showDefinition() {
        definition.getChildren().clear();
        table.now().commits(VersionRange.of(model.version().get())).stream()
                .filter(commit -> commit.definition() != null)
                .forEach(this::showDefinition);
    }

    private void showDefinition(Commit commit) {
        TableDefinition known = commit.table();
        Label title = Ui.paragraph(Words.title(commit), "panel-title");
        Protocol protocol = known.protocol();
        String columns = known.schema().fields().stream()
                .map(field -> Text.of("column.withType", field.name(), field.type()))
                .collect(joining("\n"));
        Ui.add(
                definition,
                Ui.column("section", title, Ui.label(Words.time(commit.time()), Styles.TEXT_MUTED)),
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
        known.properties().forEach((name, value) -> definition.getChildren().add(Ui.fact(name, value)));
    }

    private static String orNone(Collection<String> names) {
        return names.isEmpty() ? Text.of("doctor.none") : String.join(", ", names);
    }

    private void showState(LoadState<DataModel.Result> state) {
        notice.clear();
        String version = VersionRange.of(model.version().get()).inWords();
        if (state instanceof LoadState.Loaded<DataModel.Result> loaded) {
            showRows(loaded.value(), version);
            return;
        }
        grid.clear();
        status().set("");
        if (state instanceof LoadState.Failed<?> failed) {
            grid.overlay().showError(failed.problem());
        } else if (state instanceof LoadState.Cancelled) {
            grid.overlay().showCancelled(model::load);
        } else {
            Button cancel = StatePane.cancelButton("cancel-read", model::cancel);
            grid.overlay().showLoading(Text.of("changes.reading", version), context.sparkStartingText(), cancel);
        }
    }

    private void showRows(DataModel.Result result, String version) {
        ChangeList list = result.list();
        grid.show(list, new Grid.Look(Optional.empty(), table.key().get(), Optional.empty(), true), result.place());
        grid.overlay().clear();
        if (list.rows() == 0) {
            boolean filtered = !model.filters().filter().get().equals(Filter.NONE);
            grid.overlay().showMessage(Feather.INBOX, Text.of(filtered ? "changes.noMatch" : "data.empty"), "");
        }
        status().set((editable ? Text.of("edit.hint") + " · " : "")
                + Text.of("status.range", Text.of("status.rows", list.rows()), version, Words.zone()));
        if (result.truncated()) {
            notice.say(Notice.Tone.WARNING, Text.of("data.truncated", TableRows.MAX_ROWS));
        }
    }

    @Override
    public void showTarget(ScreenTarget target) {
        model.version().set(target.versions().to());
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
        model.close();
    }
}
