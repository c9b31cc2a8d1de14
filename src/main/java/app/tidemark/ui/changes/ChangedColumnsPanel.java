package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.i18n.Text;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.control.Listeners;
import app.tidemark.ui.control.Nodes;
import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Lists, for each column, the commits that changed it most, which helps to find a commit that corrupted it. */
final class ChangedColumnsPanel extends VBox {
    private static final int MAX_COLUMNS = 40;
    private static final int COMMITS_PER_COLUMN = 4;

    private final ChangesModel model;
    private final Runnable showCommit;

    private record ColumnChange(Commit commit, String columnId, long changed, long nulled) {}

    ChangedColumnsPanel(ChangesModel model, ObservableValue<Boolean> showing, Runnable showCommit) {
        this.model = model;
        this.showCommit = showCommit;
        setId("columns-panel");
        getStyleClass().add("panel");
        Listeners.watch(
                () -> {
                    if (showing.getValue()) {
                        show();
                    }
                },
                showing,
                model.state());
    }

    private void show() {
        getChildren().clear();
        Optional<ChangeList> list = model.list();
        if (list.isEmpty() || !model.isOfRange()) {
            return;
        }
        if (list.get().view() != ViewKind.PAIRED) {
            Runnable pair = () -> model.filters().view().set(ViewKind.PAIRED);
            Nodes.add(this, link(Text.of("columns.needsPaired"), pair));
            return;
        }
        Map<String, List<ColumnChange>> byColumn = list.get().findings().commits().stream()
                .flatMap(heading -> heading.updates().stream()
                        .flatMap(summary -> summary.columns().stream())
                        .map(column -> new ColumnChange(
                                heading.commit(), column.column().id(), column.changed(), column.nulled())))
                .collect(Collectors.groupingBy(ColumnChange::columnId));
        VersionRange range = model.versions().range().get();
        Nodes.add(this, Nodes.muted(Text.of(byColumn.isEmpty() ? "columns.none" : "columns.intro", range.inWords())));
        if (list.get().findings().pruned()) {
            Nodes.add(this, Nodes.paragraph(Text.of("columns.pruned"), Styles.WARNING));
        }
        if (model.versions().isLogPartial()
                || !range.equals(model.selection().timeline().versions())) {
            Nodes.add(this, Nodes.withId(link(Text.of("columns.all"), model.versions()::chooseAll), "columns-all"));
        }
        list.get().columns().fields().stream()
                .filter(field -> byColumn.containsKey(field.id()))
                .limit(MAX_COLUMNS)
                .forEach(field -> getChildren().add(describe(field, requireNonNull(byColumn.get(field.id())))));
    }

    private Node describe(Field column, List<ColumnChange> changes) {
        long total = changes.stream().mapToLong(ColumnChange::changed).sum();
        Label totals = Nodes.label(Text.of("columns.total", total, changes.size()), "fact-name");
        VBox box = Nodes.column("column-summary", Nodes.label(column.name(), Styles.TEXT_BOLD), totals);
        Comparator<ColumnChange> bySeverity = Comparator.comparingLong(ColumnChange::nulled)
                .thenComparingLong(ColumnChange::changed)
                .thenComparingLong(change -> change.commit().version());
        changes.stream().sorted(bySeverity.reversed()).limit(COMMITS_PER_COLUMN).forEach(change -> {
            long nulled = change.nulled();
            String text = Text.of("columns.commit", change.commit().title(), change.changed());
            Hyperlink link = link(nulled > 0 ? text + ", " + Text.of("commit.nulled", nulled) : text, () -> {
                model.change(() -> {
                    model.versions().choose(VersionRange.of(change.commit().version()));
                    model.filters().setChangedColumn(column.id());
                });
                showCommit.run();
            });
            box.getChildren().add(nulled > 0 ? Nodes.styled(link, "alarm") : link);
        });
        return box;
    }

    static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setWrapText(true);
        link.setOnAction(event -> action.run());
        return link;
    }
}
