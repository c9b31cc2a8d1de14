package app.tidemark.ui.shell;

import app.tidemark.ui.common.AppIcon;
import static java.util.Objects.requireNonNull;

import app.tidemark.log.TableGlance;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.teach.Playground;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.table.TablePane;
import atlantafx.base.theme.Styles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import javafx.beans.InvalidationListener;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What fills the window: the welcome, or the selected table. A table whose tail runs stays alive behind another. */
final class Panes extends StackPane implements AutoCloseable {
    private final Desk desk;
    private final Workspace workspace;
    private final Runnable open;
    private final Lane making;
    private final Map<TableLocation, TablePane> alive = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<TablePane>> current = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final DoubleProperty made = new SimpleDoubleProperty();

    Panes(Desk desk, Workspace workspace, Runnable open) {
        this.desk = desk;
        this.workspace = workspace;
        this.open = open;
        making = desk.tasks().newLane();
        setMinSize(0, 0);
        Ui.watch(this::show, workspace.selected());
        workspace.tables().addListener((InvalidationListener) tables -> closeUnless(table ->
                table.equals(workspace.playground()) || workspace.tables().contains(table)));
    }

    ReadOnlyObjectProperty<Optional<TablePane>> current() {
        return current.getReadOnlyProperty();
    }

    private void show() {
        Optional<TableLocation> selected = workspace.selected().get();
        closeUnless(table -> selected.equals(Optional.of(table))
                || requireNonNull(alive.get(table)).isWorking());
        current.set(Optional.empty());
        if (selected.isEmpty()) {
            getChildren().setAll(welcome());
        } else if (selected.get().equals(workspace.playground())
                && ((making.busy().get() && made.get() <= 0)
                        || !desk.services().playground().exists())) {
            makePlayground(false);
        } else {
            TablePane pane = alive.computeIfAbsent(selected.get(), this::build);
            getChildren().setAll(pane);
            current.set(Optional.of(pane));
        }
    }

    private void showIfPlayground() {
        if (current.get().isEmpty() && workspace.selected().get().equals(Optional.of(workspace.playground()))) {
            show();
        }
    }

    private TablePane build(TableLocation table) {
        Optional<Runnable> reset =
                table.equals(workspace.playground()) ? Optional.of(() -> makePlayground(true)) : Optional.empty();
        TablePane pane = new TablePane(desk, table, reset, () -> workspace.remove(table::equals));
        Ui.onChange(
                () -> workspace
                        .statuses()
                        .put(
                                table,
                                pane.table()
                                        .timeline()
                                        .get()
                                        .map(timeline -> new TableGlance.Status(
                                                timeline.latest().version(),
                                                timeline.table().feedOn()))),
                pane.table().timeline());
        return pane;
    }

    private void closeUnless(Predicate<TableLocation> keep) {
        List.copyOf(alive.keySet()).stream()
                .filter(keep.negate())
                .forEach(table -> requireNonNull(alive.remove(table)).close());
    }

    private void makePlayground(boolean reset) {
        closeUnless(table -> !table.equals(workspace.playground()));
        current.set(Optional.empty());
        getChildren()
                .setAll(Placeholder.working(
                        Text.of("playground.making"),
                        Text.of("playground.making.text"),
                        made,
                        Ui.button("cancel-playground", Text.of("action.cancel"), null, () -> {
                            making.cancel();
                            workspace.selected().set(Optional.empty());
                        })));
        if (making.busy().get() && !reset) {
            return;
        }
        made.set(-1);
        Playground playground = desk.services().playground();
        making.start(
                cancellation -> {
                    // The table is shown from its first commit on, so the rest of its history arrives before the user's
                    // eyes.
                    DoubleConsumer progress = share -> Lane.post(cancellation, () -> {
                        made.set(share);
                        showIfPlayground();
                    });
                    return reset ? playground.reset(cancellation, progress) : playground.create(cancellation, progress);
                },
                table -> showIfPlayground(),
                problem -> {
                    if (workspace.selected().get().equals(Optional.of(workspace.playground()))) {
                        closeUnless(table -> !table.equals(workspace.playground()));
                        current.set(Optional.empty());
                        getChildren()
                                .setAll(Placeholder.of(
                                        problem,
                                        Ui.button(
                                                "retry",
                                                Text.of("action.retry"),
                                                Feather.REFRESH_CW,
                                                () -> makePlayground(reset))));
                    }
                });
    }

    private Node welcome() {
        Node openCard = card("welcome-open", Feather.FOLDER, "welcome.open", open);
        Node playCard = card(
                "welcome-playground",
                Feather.PLAY_CIRCLE,
                "welcome.playground",
                () -> workspace.selected().set(Optional.of(workspace.playground())));
        HBox cards = Ui.row("welcome-cards", openCard, playCard);
        cards.setAlignment(Pos.CENTER);
        VBox box = Ui.column(
                "welcome",
                AppIcon.view(72), Ui.label(Text.of("app.name"), Styles.TITLE_1),
                Ui.paragraph(Text.of("welcome.tagline"), Styles.TEXT_MUTED),
                cards,
                Ui.paragraph(Text.of("welcome.drop"), Styles.TEXT_MUTED));
        box.setAlignment(Pos.CENTER);
        return box;
    }

    private static Node card(String id, Ikon icon, String key, Runnable action) {
        VBox content = Ui.column(
                "placeholder-box",
                Ui.styled(new FontIcon(icon), "placeholder-icon"),
                Ui.label(Text.of(key), "placeholder-title"),
                Ui.paragraph(Text.of(key + ".text"), Styles.TEXT_MUTED));
        content.setAlignment(Pos.CENTER);
        content.setPrefWidth(240);
        Button card = Ui.styled(Ui.button(id, "", null, action), "welcome-card");
        card.setGraphic(content);
        card.setAccessibleText(Text.of(key));
        return card;
    }

    @Override
    public void close() {
        making.cancel();
        closeUnless(table -> false);
    }
}
