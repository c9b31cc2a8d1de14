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
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.grid.DiffView;
import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** The whole life of the selected row, and the commit that last changed each of its cells. */
final class HistoryPanel extends VBox implements AutoCloseable {
    private static final int VALUE_LIMIT = 80;
    private static final int MAX_COLUMNS = 40;

    private final Desk desk;
    private final ChangesModel model;
    private final Lane lane;
    private Optional<ChangeRow> traced = Optional.empty();

    HistoryPanel(
            Desk desk,
            TableModel table,
            ChangesModel model,
            ObservableValue<Optional<Line>> selected,
            ObservableValue<Boolean> showing) {
        this.desk = desk;
        this.model = model;
        lane = desk.tasks().newLane();
        setId("history-panel");
        getStyleClass().add("panel");
        getChildren().add(Ui.paragraph(Text.of("history.none"), "hint"));
        Ui.onChange(() -> traced = Optional.empty(), table.key());
        Ui.onChange(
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

    private void trace(ChangeRow row, List<String> keyIds) {
        ChangeSet.Selection selection = model.selection();
        Optional<ChangeSet> set = model.readSoFar();
        getChildren()
                .setAll(Placeholder.working(
                        Text.of("history.reading"),
                        "",
                        Ui.button("cancel-history", Text.of("action.cancel"), null, () -> {
                            lane.cancel();
                            traced = Optional.empty();
                            getChildren().setAll(Ui.paragraph(Text.of("history.none"), "hint"));
                        })));
        lane.start(
                cancellation -> {
                    List<Field> key = keyIds.isEmpty()
                            ? set.map(rows -> rows.guessKey(selection, cancellation))
                                    .orElse(List.of())
                            : keyIds.stream()
                                    .flatMap(id -> row.schema().withStoredId(id).stream())
                                    .toList();
                    return desk.services()
                            .changes()
                            .historyOf(selection.timeline(), row, key, selection.reconstruct(), cancellation);
                },
                history -> show(row, history, keyIds.isEmpty()),
                problem -> getChildren().setAll(Ui.paragraph(problem.inFull())));
    }

    private void show(ChangeRow row, RowHistory history, boolean guessed) {
        ValueText text = new ValueText(ZoneId.systemDefault());
        String identity = history.key().stream()
                .map(column -> column.name() + " = " + text.upTo(VALUE_LIMIT, row.get(column)))
                .collect(joining(", "));
        VBox head = Ui.column(
                "section", Ui.paragraph(identity.isEmpty() ? Text.of("history.thisRow") : identity, "panel-title"));
        if (guessed) {
            head.getChildren()
                    .add(Ui.paragraph(
                            Text.of(identity.isEmpty() ? "history.noKey" : "history.guessedKey"), "fact-name"));
        }
        getChildren()
                .setAll(
                        head,
                        Ui.column(
                                "events",
                                history.events().stream()
                                        .map(HistoryPanel::event)
                                        .toArray(Node[]::new)));
        if (history.cut()) {
            getChildren().add(Ui.paragraph(Text.of("history.cut", RowHistory.MAX_EVENTS), Styles.TEXT_MUTED));
        }
        if (!history.gaps().isEmpty()) {
            getChildren()
                    .add(Ui.paragraph(
                            Text.of(
                                    "history.gaps",
                                    history.gaps().stream()
                                            .limit(5)
                                            .map(gap -> gap.versions().brief())
                                            .collect(joining(", "))),
                            Styles.WARNING));
        }
        VBox cells = Ui.column("metrics", Ui.paragraph(Text.of("history.lastChanged"), "section-title"));
        history.events().stream()
                .findFirst()
                .map(event -> event.change().latest())
                .ifPresent(last -> last.schema().fields().stream()
                        .limit(MAX_COLUMNS)
                        .forEach(column -> cells.getChildren()
                                .add(Ui.row(
                                        "buttons",
                                        Ui.label(column.name()),
                                        Ui.spacer(),
                                        Ui.fixed(
                                                history.lastChanged(column)
                                                        .map(Words::title)
                                                        .orElse(Text.of("history.unknown")),
                                                "fact-name")))));
        getChildren().add(cells);
    }

    private static Node event(RowHistory.Event event) {
        Change change = event.change();
        VBox box = Ui.styled(
                Ui.column(
                        "event",
                        Ui.row(
                                "buttons",
                                Ui.fixed(Words.title(event.commit()), Styles.TEXT_BOLD),
                                Ui.label(Words.time(event.commit().time()), "fact-name"))),
                Words.style(change.effect()));
        if (change.changed().isEmpty()) {
            box.getChildren()
                    .add(Ui.label(
                            change.reconstructed()
                                    ? Text.of(
                                            "grid.reconstructed",
                                            change.effect().label())
                                    : change.effect().label()));
        }
        change.changed().stream()
                .limit(MAX_COLUMNS)
                .forEach(column -> box.getChildren()
                        .add(DiffView.wrapped(
                                column.name(),
                                ValueDiff.between(
                                        requireNonNull(change.before()).get(column),
                                        change.latest().get(column)),
                                VALUE_LIMIT)));
        return box;
    }

    @Override
    public void close() {
        lane.cancel();
    }
}
