package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import app.tidemark.changes.ChangeSet;
import app.tidemark.changes.RowHistory;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.Line;
import app.tidemark.model.Text;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.ValueText;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.grid.DiffView;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Shows every change of the selected row, and the commit that last changed each of its cells. */
final class HistoryPanel extends VBox implements AutoCloseable {
    private static final int VALUE_LIMIT = 80;
    private static final int MAX_COLUMNS = 40;

    private final Desk context;
    private final ChangesModel model;
    private final Lane runner;
    private Optional<ChangeRow> traced = Optional.empty();

    HistoryPanel(
            Desk context,
            TableModel table,
            ChangesModel model,
            ObservableValue<Optional<Line>> selected,
            ObservableValue<Boolean> showing) {
        this.context = context;
        this.model = model;
        runner = context.tasks().newLane();
        setId("history-panel");
        getStyleClass().add("panel");
        reset();
        Listeners.onChange(() -> traced = Optional.empty(), table.key());
        Listeners.onChange(
                () -> {
                    Optional<ChangeRow> row = selected.getValue().flatMap(Line::row);
                    if (showing.getValue() && row.isPresent() && !row.equals(traced)) {
                        traced = row;
                        trace(row.get(), table.key().get());
                    }
                },
                selected,
                showing);
    }

    private void reset() {
        runner.cancel();
        traced = Optional.empty();
        Ui.fill(this, Ui.paragraph(Text.of("history.none"), "hint"));
    }

    private void trace(ChangeRow row, List<String> keyIds) {
        ChangeSet.Selection selection = model.selection();
        Optional<ChangeSet> set = model.readSoFar();
        Ui.fill(
                this,
                StatePane.loading(Text.of("history.reading"), StatePane.cancelButton("cancel-history", this::reset)));
        runner.start(
                cancellation -> {
                    List<Field> key = keyIds.isEmpty()
                            ? set.map(rows -> rows.guessKey(selection, cancellation))
                                    .orElse(List.of())
                            : keyIds.stream()
                                    .flatMap(id -> row.schema().withStoredId(id).stream())
                                    .toList();
                    return context.services()
                            .changes()
                            .historyOf(selection.timeline(), row, key, selection.reconstruct(), cancellation);
                },
                history -> show(row, history, keyIds.isEmpty()),
                problem -> getChildren().setAll(Ui.paragraph(problem.inFull())));
    }

    private void show(ChangeRow row, RowHistory history, boolean guessed) {
        ValueText text = Words.values();
        String identity = history.key().stream()
                .map(column -> column.name() + " = " + text.upTo(VALUE_LIMIT, row.get(column)))
                .collect(joining(", "));
        VBox head = Ui.column(
                "section", Ui.paragraph(identity.isEmpty() ? Text.of("history.thisRow") : identity, "panel-title"));
        if (guessed) {
            Ui.add(
                    head,
                    Ui.paragraph(Text.of(identity.isEmpty() ? "history.noKey" : "history.guessedKey"), "fact-name"));
        }
        Node[] events = history.events().stream().map(HistoryPanel::event).toArray(Node[]::new);
        Ui.fill(this, head, Ui.column("events", events));
        if (history.cut()) {
            getChildren().add(Ui.muted(Text.of("history.truncated", RowHistory.MAX_EVENTS)));
        }
        if (!history.gaps().isEmpty()) {
            String gaps = history.gaps().stream()
                    .limit(5)
                    .map(gap -> gap.versions().brief())
                    .collect(joining(", "));
            Ui.add(this, Ui.paragraph(Text.of("history.gaps", gaps), Styles.WARNING));
        }
        VBox cells = Ui.column("metrics", Ui.paragraph(Text.of("history.lastChanged"), "section-title"));
        List<Field> columns = history.events().isEmpty()
                ? List.of()
                : history.events().get(0).change().latest().schema().fields();
        columns.stream().limit(MAX_COLUMNS).forEach(column -> {
            String commit = history.lastChanged(column).map(Words::title).orElse(Text.of("history.unknown"));
            Ui.add(cells, Ui.row("buttons", Ui.label(column.name()), Ui.spacer(), Ui.fixed(commit, "fact-name")));
        });
        getChildren().add(cells);
    }

    private static Node event(RowHistory.Event event) {
        Change change = event.change();
        Label title = Ui.fixed(Words.title(event.commit()), Styles.TEXT_BOLD);
        Label time = Ui.label(Words.time(event.commit().time()), "fact-name");
        VBox box = Ui.column("event " + Words.style(change.effect()), Ui.row("buttons", title, time));
        if (change.changed().isEmpty()) {
            String effect = change.effect().label();
            Ui.add(box, Ui.label(change.reconstructed() ? Text.of("grid.reconstructed", effect) : effect));
        }
        change.changed().stream().limit(MAX_COLUMNS).forEach(column -> {
            Object before = requireNonNull(change.before()).get(column);
            List<ValueDiff> diffs = ValueDiff.between(before, change.latest().get(column));
            Ui.add(box, DiffView.wrapped(column.name(), diffs, VALUE_LIMIT));
        });
        return box;
    }

    @Override
    public void close() {
        runner.cancel();
    }
}
