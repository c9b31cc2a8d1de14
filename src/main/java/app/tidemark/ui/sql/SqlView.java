package app.tidemark.ui.sql;

import app.tidemark.changes.TableRows;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Commit;
import app.tidemark.model.Quantities;
import app.tidemark.model.Syntax;
import app.tidemark.model.Text;
import app.tidemark.model.ValueText;
import app.tidemark.ui.code.SourceArea;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.LoadState;
import app.tidemark.ui.common.Notice;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.export.ExportFlow;
import app.tidemark.ui.grid.Grid;
import atlantafx.base.theme.Styles;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The SQL screen. */
public final class SqlView extends Screen {
    private static final KeyCombination RUN = new KeyCodeCombination(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN);
    private static final int MENU_TEXT = 90;

    private final Desk context;
    private final TableModel table;
    private final SqlModel model;
    private final SourceArea editor = new SourceArea("sql-editor", Text.of("sql.editor"), true);
    private final Grid grid;
    private final Notice notice = new Notice("sql-notice");

    public SqlView(Desk context, TableModel table, boolean playground) {
        this.context = context;
        this.table = table;
        model = new SqlModel(context, table, playground);
        grid = new Grid(context, "sql-grid");
        editor.setWrapping(true);
        editor.show(context.drafts().of(table.location()).orElse(examples().get(0)), Syntax.SQL);
        editor.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (RUN.match(event)) {
                run();
                event.consume();
            }
        });
        ObservableValue<Boolean> running = model.state().map(LoadState::isLoading);
        Button run = Ui.styled(Ui.button("sql-run", Text.of("sql.run"), Feather.PLAY, this::run), Styles.ACCENT);
        Ui.hint(run, Text.of("sql.run.hint", RUN.getDisplayText()));
        run.disableProperty().bind(running);
        Button cancel = Ui.button("sql-cancel", Text.of("action.cancel"), model::cancel);
        cancel.disableProperty().bind(running.map(is -> !is));
        Button export = Ui.clutter(Ui.button("sql-export", Text.of("export.button"), this::export));
        export.disableProperty().bind(model.state().map(state -> exportable().isEmpty()));
        SplitPane split = Ui.growing(new SplitPane(editor, grid));
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.28);
        split.setMinHeight(0);
        HBox toolbar = Ui.row(
                "toolbar first last",
                run,
                cancel,
                menu("sql-history", "sql.history", context.drafts()::history),
                menu("sql-examples", "sql.examples", this::examples),
                Ui.named(Ui.label(Text.of("sql.name", model.shortName()), Styles.TEXT_MUTED), "sql-name"),
                Ui.spacer(),
                Ui.clutter(grid.columnChoice().button(context.dialogs(), false)),
                export);
        Ui.add(this, toolbar, notice, split);
        model.state().subscribe(this::showState);
    }

    private List<String> examples() {
        String name = model.shortName();
        Commit latest = table.now().latest();
        String feed = "table_changes('" + name + "', " + latest.version() + ")";
        List<String> examples = new ArrayList<>(List.of(
                "SELECT * FROM " + name + " LIMIT 100",
                "DESCRIBE HISTORY " + name,
                "DESCRIBE DETAIL " + name,
                "SELECT * FROM " + name + " VERSION AS OF " + Math.max(0, latest.version() - 1) + " LIMIT 100"));
        if (latest.isRecorded()) {
            examples.addAll(
                    0,
                    List.of("SELECT * FROM " + feed, "SELECT _change_type, count(*) FROM " + feed + " GROUP BY ALL"));
        }
        return examples;
    }

    private Node menu(String id, String key, Supplier<List<String>> statements) {
        MenuButton button = Ui.whole(Ui.named(Ui.menuButton(Text.of(key)), id));
        button.getItems().add(new MenuItem());
        button.setOnShowing(event -> {
            button.getItems().clear();
            for (String text : statements.get()) {
                String label = new ValueText(ZoneOffset.UTC).upTo(MENU_TEXT, text.replaceAll("\\s+", " "));
                button.getItems().add(Ui.item(label, () -> edit(text)));
            }
            if (button.getItems().isEmpty()) {
                button.getItems().add(Ui.item(Text.of("sql.noHistory"), () -> {}));
            }
        });
        return button;
    }

    /** Puts text in the editor. Undo brings back what was there. */
    public void edit(String text) {
        editor.show(text, Syntax.SQL);
    }

    public void run() {
        if (!isWorking()) {
            model.run(editor.selectionOrAll());
        }
    }

    public SqlModel model() {
        return model;
    }

    private Optional<ChangeList> exportable() {
        return model.state()
                .get()
                .result()
                .filter(result -> !result.truncated() && result.list().rows() > 0)
                .map(SqlModel.Result::list);
    }

    private void export() {
        exportable().ifPresent(list -> new ExportFlow(context).start(list, model.shortName() + "-query"));
    }

    private void showState(LoadState<SqlModel.Result> state) {
        StatePane overlay = grid.overlay();
        grid.clear();
        notice.clear();
        status().set("");
        if (state instanceof LoadState.Loaded<SqlModel.Result> loaded) {
            showResult(loaded.value());
            return;
        }
        grid.forgetColumns();
        if (state instanceof LoadState.Failed<?> failed) {
            overlay.showError(failed.problem());
        } else if (state.isLoading()) {
            overlay.showLoading(Text.of("sql.running"), context.sparkStartingText());
        } else if (state instanceof LoadState.Cancelled) {
            overlay.showMessage(Feather.SLASH, Text.of("sql.cancelled"), Text.of("sql.cancelled.text"));
        } else {
            overlay.showMessage(Feather.TERMINAL, Text.of("sql.idle"), Text.of("sql.run.hint", RUN.getDisplayText()));
        }
    }

    private void showResult(SqlModel.Result result) {
        ChangeList list = result.list();
        String rows = Text.of("status.rows", list.rows());
        grid.show(list, Grid.Look.PLAIN, Grid.Place.TOP);
        grid.overlay().clear();
        if (list.rows() == 0) {
            grid.overlay()
                    .showMessage(Feather.CHECK_CIRCLE, list.columns().size() == 0 ? Text.of("sql.done") : rows, "");
        }
        status().set(rows + " · " + Quantities.inWords(result.took()) + " · " + Words.zone());
        if (result.truncated()) {
            notice.say(Notice.Tone.WARNING, Text.of("sql.truncated", TableRows.MAX_ROWS));
        }
    }

    @Override
    public void focusSearch() {
        editor.requestFocus();
    }

    @Override
    public boolean isWorking() {
        return model.state().get().isLoading();
    }

    @Override
    public void close() {
        context.drafts().keep(table.location(), editor.text().getValue());
        grid.clear();
        editor.dispose();
        model.close();
    }
}
