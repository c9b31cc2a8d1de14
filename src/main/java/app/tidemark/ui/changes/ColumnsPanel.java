package app.tidemark.ui.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDigest;
import app.tidemark.model.Field;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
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
final class ColumnsPanel extends VBox {
    private static final int MAX_COLUMNS = 40;
    private static final int COMMITS_EACH = 4;

    private final ChangesModel model;
    private final Runnable showCommit;

    private record Touch(Commit commit, CommitDigest.ColumnDigest digest) {}

    ColumnsPanel(ChangesModel model, ObservableValue<Boolean> showing, Runnable showCommit) {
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
        if (list.isEmpty()) {
            return;
        }
        if (list.get().view() != ViewKind.PAIRED) {
            Runnable pair = () -> model.filters().view().set(ViewKind.PAIRED);
            Ui.add(this, link(Text.of("columns.needsPaired"), pair));
            return;
        }
        Map<String, List<Touch>> byColumn = list.get().findings().commits().stream()
                .flatMap(heading -> heading.digest().stream()
                        .flatMap(digest -> digest.columns().stream())
                        .map(column -> new Touch(heading.commit(), column)))
                .collect(Collectors.groupingBy(touch -> touch.digest().column().id()));
        VersionRange range = model.range().get();
        Ui.add(this, Ui.muted(Text.of(byColumn.isEmpty() ? "columns.none" : "columns.intro", range.inWords())));
        if (!range.equals(model.selection().timeline().versions())) {
            Runnable chooseAll = () -> model.choose(model.selection().timeline().versions());
            Ui.add(this, Ui.named(link(Text.of("columns.all"), chooseAll), "columns-all"));
        }
        list.get().columns().fields().stream()
                .filter(field -> byColumn.containsKey(field.id()))
                .limit(MAX_COLUMNS)
                .forEach(field -> getChildren().add(describe(field, requireNonNull(byColumn.get(field.id())))));
    }

    private Node describe(Field column, List<Touch> touches) {
        long total =
                touches.stream().mapToLong(touch -> touch.digest().changed()).sum();
        Label totals = Ui.label(Text.of("columns.total", total, touches.size()), "fact-name");
        VBox box = Ui.column("column-summary", Ui.label(column.name(), Styles.TEXT_BOLD), totals);
        touches.stream()
                .sorted(Comparator.comparingLong((Touch touch) -> touch.digest().nulled())
                        .thenComparingLong(touch -> touch.digest().changed())
                        .thenComparingLong(touch -> touch.commit().version())
                        .reversed())
                .limit(COMMITS_EACH)
                .forEach(touch -> {
                    long changed = touch.digest().changed();
                    long nulled = touch.digest().nulled();
                    String text = Text.of("columns.commit", Words.title(touch.commit()), changed);
                    Hyperlink link = link(nulled > 0 ? text + ", " + Text.of("commit.nulled", nulled) : text, () -> {
                        model.choose(VersionRange.of(touch.commit().version()));
                        model.filters().setChangedColumn(column.id());
                        showCommit.run();
                    });
                    box.getChildren().add(nulled > 0 ? Ui.styled(link, "alarm") : link);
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
