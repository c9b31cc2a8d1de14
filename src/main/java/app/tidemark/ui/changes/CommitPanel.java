package app.tidemark.ui.changes;

import app.tidemark.changes.CommitSummary;
import app.tidemark.changes.view.CommonValues;
import app.tidemark.i18n.Text;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.model.Pairing;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.control.Formatters;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Shows the summary and commit info of the selected line's commit, or else of the last commit in the range. */
final class CommitPanel extends VBox implements AutoCloseable {
    private static final Duration UPDATE_DELAY = Duration.ofMillis(70);
    private static final int MAX_COLUMNS = 30;
    private static final int MAX_VALUE = 600;

    private final TableModel table;
    private final ChangesModel model;
    private final LatestTaskRunner detailsRunner;
    private final LatestTaskRunner summaryRunner;
    private final VBox head = Nodes.column("section");
    private final VBox summary = Nodes.withId(Nodes.column("section"), "commit-summary");
    private final VBox details = Nodes.withId(Nodes.column("section"), "commit-details");
    private List<Object> shown = List.of();
    private boolean closed;

    CommitPanel(
            UiContext context,
            TableModel table,
            ChangesModel model,
            ObservableValue<Optional<Line>> selected,
            ObservableValue<Boolean> showing) {
        this.table = table;
        this.model = model;
        detailsRunner = context.tasks().newRunner();
        summaryRunner = context.tasks().newRunner();
        getStyleClass().add("panel");
        getChildren().addAll(head, summary, details);
        // Delayed, so that the rows are drawn first.
        Runnable update = context.tasks().debounce(UPDATE_DELAY, () -> {
            if (showing.getValue() && !closed) {
                Optional<Long> ofLine = selected.getValue().flatMap(CommitPanel::versionOf);
                VersionRange version =
                        VersionRange.of(ofLine.orElse(model.range().get().to()));
                model.selection().timeline().commits(version).forEach(this::show);
            }
        });
        Listeners.watch(update, selected, showing, model.state(), model.range());
    }

    private static Optional<Long> versionOf(Line line) {
        if (line instanceof Line.CommitHeading heading) {
            return Optional.of(heading.commit().version());
        }
        if (line instanceof Change change) {
            return Optional.of(change.version());
        }
        return line instanceof ChangeRow row
                ? Optional.of(row.version())
                : line instanceof Gap gap ? Optional.of(gap.versions().to()) : Optional.empty();
    }

    private void show(Commit commit) {
        boolean read = model.isComplete();
        List<Field> key = model.list()
                .filter(list -> !list.findings().keyIsGuess())
                .map(list -> list.findings().key())
                .orElse(List.of());
        List<Object> wanted = List.of(commit, read, key);
        if (wanted.equals(shown)) {
            return;
        }
        if (shown.isEmpty() || !shown.get(0).equals(commit)) {
            showHead(commit);
            details.getChildren().clear();
            detailsRunner.start(
                    cancellation -> table.log().details(commit),
                    found -> showDetails(commit, found),
                    problem -> details.getChildren().setAll(Nodes.paragraph(problem.fullMessage())));
        }
        shown = wanted;
        summary.getChildren().clear();
        summaryRunner.cancel();
        model.loader()
                .filter(loader -> read)
                .ifPresent(loader -> summaryRunner.start(
                        cancellation -> loader.summary(commit, key, cancellation),
                        found -> found.ifPresent(this::showSummary),
                        problem -> summary.getChildren().setAll(Nodes.paragraph(problem.fullMessage()))));
    }

    private void showHead(Commit commit) {
        Label time = Nodes.label(Formatters.time(commit.time()), Styles.TEXT_MUTED);
        Nodes.setChildren(head, Nodes.paragraph(Formatters.title(commit), "panel-title"), time);
        if (!commit.isRecorded()) {
            String text = Text.of("commit.unreadable", commit.coverage().reason());
            Nodes.add(head, Nodes.paragraph(text, Styles.WARNING));
        }
        commit.schemaChanges().forEach(change -> Nodes.add(head, Nodes.paragraph(change.inWords(), "schema-text")));
    }

    private void showSummary(CommitSummary found) {
        summary.getChildren().setAll(Nodes.paragraph(Formatters.counts(found.counts())));
        if (!found.digest().pairing().equals(Pairing.NOT_NEEDED)) {
            summary.getChildren().add(Nodes.paragraph(found.digest().pairing().inWords(), "fact-name"));
        }
        for (UpdateSummary.ColumnSummary column :
                found.digest().columns().stream().limit(MAX_COLUMNS).toList()) {
            Hyperlink name = ChangedColumnsPanel.link(
                    Text.of("commit.column", column.column().name(), column.changed()),
                    () -> model.filters().setChangedColumn(column.column().id()));
            VBox box = Nodes.column("column-summary", name);
            if (column.nulled() > 0) {
                box.getChildren().add(Nodes.paragraph(Text.of("commit.nulled", column.nulled()), Styles.DANGER));
            }
            for (CommonValues.Transition change :
                    found.commonValues().getOrDefault(column.column().id(), List.of())) {
                String times = Text.of(change.exact() ? "commit.rowCount" : "commit.rowCountAtLeast", change.rows());
                Label before = Nodes.label(change.before(), "old");
                Label after = Nodes.label(change.after(), "new");
                HBox row = Nodes.row(
                        "diff", Nodes.fixedLabel(change.path(), "diff-path"), before, Nodes.fixedLabel("→"), after);
                Nodes.add(row, Nodes.spacer(), Nodes.fixedLabel(times, "fact-name"));
                Nodes.add(box, row);
            }
            summary.getChildren().add(box);
        }
    }

    private void showDetails(Commit commit, CommitDetails found) {
        ValueFormatter text = Formatters.values();
        Map<String, String> about = new LinkedHashMap<>();
        about.put(Text.of("commit.writer"), commit.writer());
        about.put(Text.of("commit.user"), found.user());
        if (Duration.between(commit.time(), commit.deltaTime()).abs().toSeconds() > 1) {
            about.put(ChangeRow.COMMIT_TIMESTAMP, Text.of("commit.fileTimeDiffers", text.format(commit.deltaTime())));
        }
        about.values().removeIf(String::isEmpty);
        about.forEach((name, value) -> details.getChildren().add(Nodes.labelledValue(name, value)));
        if (!found.parameters().isEmpty()) {
            details.getChildren().add(Nodes.label(Text.of("commit.parameters"), "section-title"));
            found.parameters()
                    .forEach((name, value) -> details.getChildren()
                            .add(Nodes.labelledValue(name, text.formatTruncated(MAX_VALUE, value))));
        }
        if (!found.metrics().isEmpty()) {
            VBox metrics = Nodes.column("metrics", Nodes.label(Text.of("commit.metrics"), "section-title"));
            found.metrics().forEach((name, value) -> {
                Label number = Nodes.fixedLabel(text.formatTruncated(20, value));
                Nodes.add(metrics, Nodes.row("buttons", Nodes.label(name, "fact-name"), Nodes.spacer(), number));
            });
            details.getChildren().add(metrics);
        }
    }

    @Override
    public void close() {
        closed = true;
        detailsRunner.cancel();
        summaryRunner.cancel();
    }
}
