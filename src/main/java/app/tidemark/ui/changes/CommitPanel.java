package app.tidemark.ui.changes;

import app.tidemark.changes.CommitSummary;
import app.tidemark.changes.view.CommonValues;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.CommitDigest;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.model.Pairing;
import app.tidemark.model.Text;
import app.tidemark.model.ValueText;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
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
    private static final Duration AFTER_ROWS = Duration.ofMillis(70);
    private static final int MAX_COLUMNS = 30;
    private static final int MAX_VALUE = 600;

    private final TableModel table;
    private final ChangesModel model;
    private final Lane detailsRunner;
    private final Lane summaryRunner;
    private final VBox head = Ui.column("section");
    private final VBox summary = Ui.named(Ui.column("section"), "commit-summary");
    private final VBox details = Ui.named(Ui.column("section"), "commit-details");
    private List<Object> shown = List.of();
    private boolean closed;

    CommitPanel(
            Desk context,
            TableModel table,
            ChangesModel model,
            ObservableValue<Optional<Line>> selected,
            ObservableValue<Boolean> showing) {
        this.table = table;
        this.model = model;
        detailsRunner = context.tasks().newLane();
        summaryRunner = context.tasks().newLane();
        getStyleClass().add("panel");
        getChildren().addAll(head, summary, details);
        // Delayed, so that the rows are drawn first.
        Runnable update = context.tasks().whenQuiet(AFTER_ROWS, () -> {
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
                    problem -> details.getChildren().setAll(Ui.paragraph(problem.inFull())));
        }
        shown = wanted;
        summary.getChildren().clear();
        summaryRunner.cancel();
        model.readSoFar()
                .filter(set -> read)
                .ifPresent(set -> summaryRunner.start(
                        cancellation -> set.summary(commit, key, cancellation),
                        found -> found.ifPresent(this::showSummary),
                        problem -> summary.getChildren().setAll(Ui.paragraph(problem.inFull()))));
    }

    private void showHead(Commit commit) {
        Ui.fill(
                head,
                Ui.paragraph(Words.title(commit), "panel-title"),
                Ui.label(Words.time(commit.time()), Styles.TEXT_MUTED));
        if (!commit.isRecorded()) {
            Ui.add(
                    head,
                    Ui.paragraph(Text.of("commit.unreadable", commit.coverage().reason()), Styles.WARNING));
        }
        commit.schemaChanges().forEach(change -> head.getChildren().add(Ui.paragraph(change.inWords(), "schema-text")));
    }

    private void showSummary(CommitSummary found) {
        summary.getChildren().setAll(Ui.paragraph(Words.counts(found.counts())));
        if (!found.digest().pairing().equals(Pairing.NOT_NEEDED)) {
            summary.getChildren().add(Ui.paragraph(found.digest().pairing().inWords(), "fact-name"));
        }
        for (CommitDigest.ColumnDigest column :
                found.digest().columns().stream().limit(MAX_COLUMNS).toList()) {
            Hyperlink name = ColumnsPanel.link(
                    Text.of("commit.column", column.column().name(), column.changed()),
                    () -> model.filters().setChangedColumn(column.column().id()));
            VBox box = Ui.column("column-summary", name);
            if (column.nulled() > 0) {
                box.getChildren().add(Ui.paragraph(Text.of("commit.nulled", column.nulled()), Styles.DANGER));
            }
            for (CommonValues.Transition change :
                    found.commonValues().getOrDefault(column.column().id(), List.of())) {
                String times = Text.of(change.exact() ? "commit.rowCount" : "commit.rowCountAtLeast", change.rows());
                HBox row = Ui.row("diff", Ui.fixed(change.path(), "diff-path"), Ui.label(change.before(), "old"));
                Ui.add(row, Ui.fixed("→"), Ui.label(change.after(), "new"), Ui.spacer(), Ui.fixed(times, "fact-name"));
                Ui.add(box, row);
            }
            summary.getChildren().add(box);
        }
    }

    private void showDetails(Commit commit, CommitDetails found) {
        ValueText text = Words.values();
        Map<String, String> about = new LinkedHashMap<>();
        about.put(Text.of("commit.writer"), commit.writer());
        about.put(Text.of("commit.user"), found.user());
        if (Duration.between(commit.time(), commit.deltaTime()).abs().toSeconds() > 1) {
            about.put(ChangeRow.COMMIT_TIMESTAMP, Text.of("commit.fileTimeDiffers", text.of(commit.deltaTime())));
        }
        about.values().removeIf(String::isEmpty);
        about.forEach((name, value) -> details.getChildren().add(Ui.fact(name, value)));
        if (!found.parameters().isEmpty()) {
            details.getChildren().add(Ui.label(Text.of("commit.parameters"), "section-title"));
            found.parameters()
                    .forEach((name, value) -> details.getChildren().add(Ui.fact(name, text.upTo(MAX_VALUE, value))));
        }
        if (!found.metrics().isEmpty()) {
            VBox metrics = Ui.column("metrics", Ui.label(Text.of("commit.metrics"), "section-title"));
            found.metrics().forEach((name, value) -> {
                Label number = Ui.fixed(text.upTo(20, value));
                Ui.add(metrics, Ui.row("buttons", Ui.label(name, "fact-name"), Ui.spacer(), number));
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
