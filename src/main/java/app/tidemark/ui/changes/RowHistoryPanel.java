package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.RowHistory;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.RowKey;
import app.tidemark.model.Timeline;
import app.tidemark.model.ValueDiff;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.control.StatePane;
import app.tidemark.ui.grid.DiffView;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Shows every change of the selected row, and the commit that last changed each of its cells. */
final class RowHistoryPanel extends VBox implements AutoCloseable {
    private static final int VALUE_LIMIT = 80;
    private static final int MAX_COLUMNS = 40;

    private final ChangeFeedService changes;
    private final TableLog log;
    private final ChangesModel model;
    private final LatestTaskRunner runner;
    private Optional<ChangeRow> shownRow = Optional.empty();

    RowHistoryPanel(
            UiContext context,
            TableModel table,
            ChangesModel model,
            ObservableValue<Optional<Line>> selected,
            ObservableValue<Boolean> showing) {
        changes = context.services().changes();
        log = table.log();
        this.model = model;
        runner = context.tasks().newRunner();
        setId("history-panel");
        getStyleClass().add("panel");
        reset();
        Listeners.onChange(() -> shownRow = Optional.empty(), table.key());
        Listeners.onChange(this::reset, model.subject());
        Listeners.onChange(
                () -> {
                    // The rows of a comparison may be those of another table.
                    Optional<ChangeRow> row = selected.getValue()
                            .flatMap(Line::row)
                            .filter(own -> !(model.subject().get() instanceof Subject.Diff));
                    if (showing.getValue() && row.isPresent() && !row.equals(shownRow)) {
                        shownRow = row;
                        loadHistory(row.get(), table.key().get());
                    }
                },
                selected,
                showing);
    }

    private void reset() {
        runner.cancel();
        shownRow = Optional.empty();
        Nodes.setChildren(this, Nodes.paragraph(Text.of("history.none"), "hint"));
    }

    private void loadHistory(ChangeRow row, List<String> keyIds) {
        RangeLoader.Selection selection = model.selection();
        Optional<RangeLoader> loader = model.loader();
        Node cancel = StatePane.cancelButton("cancel-history", this::reset);
        Nodes.setChildren(this, StatePane.loading(Text.of("history.reading"), cancel));
        runner.start(
                cancellation -> {
                    List<Field> key = keyIds.isEmpty()
                            ? loader.map(rows -> rows.guessKey(selection, cancellation))
                                    .orElse(List.of())
                            : keyIds.stream()
                                    .flatMap(id -> row.schema().withStoredId(id).stream())
                                    .toList();
                    Timeline whole =
                            selection.timeline().isPartial() ? log.refresh(cancellation) : selection.timeline();
                    return changes.historyOf(whole, row, key, selection.reconstruct(), cancellation);
                },
                history -> show(row, history, keyIds.isEmpty()),
                problem -> getChildren().setAll(Nodes.paragraph(problem.fullMessage())));
    }

    private void show(ChangeRow row, RowHistory history, boolean guessed) {
        String identity = RowKey.of(row, history.key()).inWords(Formatters.values());
        VBox head = Nodes.column(
                "section", Nodes.paragraph(identity.isEmpty() ? Text.of("history.thisRow") : identity, "panel-title"));
        if (guessed) {
            String note = Text.of(identity.isEmpty() ? "history.noKey" : "history.guessedKey");
            Nodes.add(head, Nodes.paragraph(note, "fact-name"));
        }
        if (!identity.isEmpty()) {
            Runnable follow = () -> model.show(new Subject.OneRow("", Optional.of(row)));
            Nodes.add(head, Nodes.withId(ChangedColumnsPanel.link(Text.of("row.follow"), follow), "history-follow"));
        }
        Node[] events = history.events().stream().map(RowHistoryPanel::event).toArray(Node[]::new);
        Nodes.setChildren(this, head, Nodes.column("events", events));
        if (history.cut()) {
            getChildren().add(Nodes.muted(Text.of("history.truncated", RowHistory.MAX_EVENTS)));
        }
        if (!history.gaps().isEmpty()) {
            String gaps = history.gaps().stream()
                    .limit(5)
                    .map(gap -> gap.versions().brief())
                    .collect(joining(", "));
            Nodes.add(this, Nodes.paragraph(Text.of("history.gaps", gaps), Styles.WARNING));
        }
        VBox cells = Nodes.column("metrics", Nodes.paragraph(Text.of("history.lastChanged"), "section-title"));
        List<Field> columns = history.events().isEmpty()
                ? List.of()
                : history.events().get(0).change().latest().schema().fields();
        columns.stream().limit(MAX_COLUMNS).forEach(column -> {
            String commit = history.lastChanged(column).map(Commit::title).orElse(Text.of("history.unknown"));
            Label lastChange = Nodes.fixedLabel(commit, "fact-name");
            Nodes.add(cells, Nodes.row("buttons", Nodes.label(column.name()), Nodes.spacer(), lastChange));
        });
        getChildren().add(cells);
    }

    private static Node event(RowHistory.Event event) {
        Change change = event.change();
        Label title = Nodes.fixedLabel(event.commit().title(), Styles.TEXT_BOLD);
        Label time = Nodes.label(Formatters.time(event.commit().time()), "fact-name");
        VBox box =
                Nodes.column("event " + Formatters.styleClass(change.operation()), Nodes.row("buttons", title, time));
        if (change.changed().isEmpty()) {
            String operation = change.operation().label();
            Nodes.add(box, Nodes.label(change.reconstructed() ? Text.of("grid.reconstructed", operation) : operation));
        }
        change.changed().stream().limit(MAX_COLUMNS).forEach(column -> {
            Object before = requireNonNull(change.before()).get(column);
            List<ValueDiff> diffs = ValueDiff.between(before, change.latest().get(column));
            Nodes.add(box, DiffView.wrapped(column.name(), diffs, VALUE_LIMIT));
        });
        return box;
    }

    @Override
    public void close() {
        runner.cancel();
    }
}
