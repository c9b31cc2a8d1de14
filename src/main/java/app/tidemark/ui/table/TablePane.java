package app.tidemark.ui.table;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.ui.changes.ChangesView;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Placeholder;
import app.tidemark.ui.common.Screen;
import app.tidemark.ui.common.TableModel;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.common.Words;
import app.tidemark.ui.data.DataView;
import app.tidemark.ui.live.LiveView;
import app.tidemark.ui.playground.PlaygroundBar;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One open table. Its screens are built when they are first shown. */
public final class TablePane extends VBox implements AutoCloseable {
    private final TableModel table;
    private final FeedSwitchView feed;
    private final Optional<PlaygroundBar> playground;
    private final TabPane tabs = Ui.styled(Ui.growing(new TabPane()), "screens", Styles.DENSE);
    private final StackPane body = Ui.growing(new StackPane());
    private final Map<Tab, Supplier<Screen>> builders = new HashMap<>();
    private final Map<Tab, Screen> screens = new HashMap<>();
    private final Label subtitle = Ui.named(Ui.label("", Styles.TEXT_MUTED), "table-subtitle");
    private final ReadOnlyStringWrapper status = new ReadOnlyStringWrapper("");
    private final Runnable forget;

    /** @param reset present for the playground */
    public TablePane(Desk desk, TableLocation location, Optional<Runnable> reset, Runnable forget) {
        this.forget = forget;
        table = new TableModel(desk, location);
        feed = new FeedSwitchView(desk, table);
        playground = reset.map(action -> new PlaygroundBar(desk, table, action));
        addTab("tab-changes", "tab.changes", () -> new ChangesView(desk, table, () -> feed.request(true)));
        addTab("tab-live", "tab.live", () -> new LiveView(desk, table, () -> feed.request(true)));
        addTab("tab-data", "tab.data", () -> new DataView(desk, table));
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        subtitle.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox titles =
                Ui.growing(Ui.column("titles", Ui.named(Ui.label(name(), "table-title"), "table-title"), subtitle));
        titles.setMinWidth(0);
        body.setMinSize(0, 0);
        getChildren().addAll(Ui.row("table-header", titles, feed), body);
        playground.ifPresent(getChildren()::add);
        setMinSize(0, 0);
        Ui.watch(
                this::show,
                table.timeline(),
                table.problem(),
                tabs.getSelectionModel().selectedItemProperty());
    }

    private void addTab(String id, String key, Supplier<Screen> builder) {
        Tab tab = new Tab(Text.of(key));
        tab.setId(id);
        builders.put(tab, builder);
        tabs.getTabs().add(tab);
    }

    public String name() {
        return playground.isPresent()
                ? Text.of("playground.name")
                : table.location().name();
    }

    public TableModel table() {
        return table;
    }

    public ReadOnlyStringProperty status() {
        return status.getReadOnlyProperty();
    }

    private void show() {
        List<String> facts = new ArrayList<>(List.of(
                playground.isPresent()
                        ? Text.of("playground.subtitle")
                        : Words.place(table.location().path())));
        table.timeline()
                .get()
                .filter(timeline -> table.problem().get().isEmpty())
                .ifPresent(timeline -> {
                    facts.add(VersionRange.of(timeline.latest().version()).inWords());
                    if (!timeline.table().partitionColumns().isEmpty()) {
                        facts.add(Text.of(
                                "table.partitioned",
                                String.join(", ", timeline.table().partitionColumns())));
                    }
                });
        subtitle.setText(String.join(" · ", facts));
        if (table.problem().get().isPresent() || table.timeline().get().isEmpty()) {
            status.unbind();
            status.set("");
            body.getChildren()
                    .setAll(table.problem()
                            .get()
                            .map(this::failure)
                            .orElseGet(() -> Placeholder.working(Text.of("table.reading"), "")));
            return;
        }
        Tab tab = tabs.getSelectionModel().getSelectedItem();
        Screen screen = screens.computeIfAbsent(
                tab, first -> requireNonNull(builders.get(first)).get());
        tab.setContent(screen.node());
        status.bind(screen.status());
        if (!body.getChildren().contains(tabs)) {
            body.getChildren().setAll(tabs);
        }
    }

    private Node failure(Problem problem) {
        Button retry = Ui.button("retry", Text.of("action.retry"), Feather.REFRESH_CW, table::reload);
        return playground.isPresent()
                ? Placeholder.of(problem, retry)
                : Placeholder.of(problem, retry, Ui.button("forget", Text.of("sidebar.remove"), null, forget));
    }

    public void showScreen(int index) {
        tabs.getSelectionModel().select(index);
    }

    public void focusSearch() {
        Optional.ofNullable(screens.get(tabs.getSelectionModel().getSelectedItem()))
                .ifPresent(Screen::focusSearch);
    }

    /** Whether a tail or the automatic writer is at work, which goes on while another table is on screen. */
    public boolean isWorking() {
        return screens.values().stream().anyMatch(Screen::isWorking)
                || playground.map(PlaygroundBar::isWriting).orElse(false);
    }

    @Override
    public void close() {
        screens.values().forEach(Screen::close);
        playground.ifPresent(PlaygroundBar::close);
        table.close();
    }
}
