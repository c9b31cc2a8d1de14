package app.tidemark.ui.live;

import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Lines;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.Arrivals;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.common.Ui;
import app.tidemark.ui.filter.FilterModel;
import app.tidemark.ui.grid.Grid;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The grid of a tail's rows, newest at the bottom. Scrolling up or selecting a row pauses its updates. */
final class ArrivalsView extends StackPane implements AutoCloseable {
    private final Subject adapter;
    private final LiveModel model;
    private final TailOutput output;
    private final FilterModel filters;
    private final Grid grid;
    private final Lane runner;

    private final BooleanProperty held = new SimpleBooleanProperty();
    private final ReadOnlyObjectWrapper<ChangeCounts> counts = new ReadOnlyObjectWrapper<>(ChangeCounts.NONE);
    private Optional<Arrivals.Screen> shown = Optional.empty();
    private long changesWhenHeld;
    private @Nullable Overlay overlay;

    private enum Overlay {
        NONE,
        WAITING,
        IDLE,
        FEED_OFF,
        ERROR
    }

    ArrivalsView(Desk context, Subject adapter, LiveModel model, FilterModel filters) {
        this.adapter = adapter;
        this.model = model;
        output = model.output();
        this.filters = filters;

        grid = new Grid(context, "live-grid");
        if (adapter.kind().isPresent()) {
            grid.showTimesForVersions();
        }
        runner = context.tasks().newLane();
        Button follow = Ui.styled(
                Ui.button("live-follow", "", Feather.ARROW_DOWN, () -> held.set(false)), Styles.ACCENT, Styles.ROUNDED);
        follow.visibleProperty().bind(held);
        StackPane.setAlignment(follow, Pos.BOTTOM_CENTER);
        StackPane.setMargin(follow, new Insets(0, 0, 18, 0));
        getChildren().addAll(grid, follow);
        setMinSize(0, 0);
        Listeners.onChange(
                () -> {
                    changesWhenHeld = output.totals().get().changes();
                    grid.keepWhatIsShown();
                },
                held);
        Listeners.watch(
                () -> follow.setText(
                        Text.of("live.follow", Math.max(0, output.totals().get().changes() - changesWhenHeld))),
                output.totals(),
                held);
        Listeners.onChange(() -> held.set(held.get() && output.totals().get().batches() > 0), output.totals());
        Listeners.onChange(() -> held.set(held.get() || grid.selected().get().isPresent()), grid.selected());
        Listeners.onChange(() -> held.set(false), filters.view(), filters.filter());
        Listeners.watch(
                () -> runner.whenIdle(this::refresh), output.revision(), held, filters.view(), filters.filter());
        Listeners.onChange(this::showCover, model.status(), adapter.state());
        Listeners.onChange(
                () -> {
                    if (!held.get()) {
                        grid.scrollToEnd();
                    }
                },
                heightProperty());
        holdOnScroll();
    }

    /** Only the user's own scrolling counts, which is why this listens to input rather than to the scroll bar. */
    private void holdOnScroll() {
        grid.addEventFilter(ScrollEvent.SCROLL, event -> {
            if (event.getDeltaY() > 0 && grid.canScroll()) {
                held.set(true);
            } else if (event.getDeltaY() < 0
                    && grid.isAtEnd()
                    && grid.selected().get().isEmpty()) {
                held.set(false);
            }
        });
        Predicate<MouseEvent> onBar = event -> event.getTarget() instanceof Node node
                && Stream.iterate(node, Objects::nonNull, Node::getParent)
                        .anyMatch(
                                part -> part instanceof ScrollBar bar && bar.getOrientation() == Orientation.VERTICAL);
        grid.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> held.set(held.get() || onBar.test(event)));
        grid.addEventFilter(
                MouseEvent.MOUSE_RELEASED, event -> held.set(held.get() && !(onBar.test(event) && grid.isAtEnd())));
    }

    Grid grid() {
        return grid;
    }

    ReadOnlyObjectProperty<ChangeCounts> counts() {
        return counts.getReadOnlyProperty();
    }

    List<Field> columns() {
        return shown.map(Lines::columns).orElse(adapter.columns()).fields();
    }

    /** Scrolls to a batch, if its rows are still on the screen. */
    void goTo(long batch) {
        shown.ifPresent(screen -> screen.placeOf(batch).ifPresent(grid::select));
    }

    private void refresh() {
        if (held.get()) {
            return;
        }
        Arrivals arrivals = output.rows();
        ViewKind view = filters.view().get();
        Filter filter = filters.filter().get();
        Schema schema = adapter.columns();
        runner.start(
                cancellation -> arrivals.screen(view, filter, schema),
                screen -> {
                    if (!held.get()) {
                        shown = Optional.of(screen);
                        counts.set(screen.counts());
                        grid.show(
                                screen,
                                new Grid.Look(Optional.of(view), adapter.key(), Optional.empty(), false),
                                Grid.Place.END);
                        overlay = null;
                        showCover();
                    }
                },
                problem -> {
                    overlay = Overlay.ERROR;
                    grid.overlay().showError(problem);
                });
    }

    private void showCover() {
        Overlay empty = model.tail().isPresent()
                ? Overlay.WAITING
                : adapter.switchOn().isEmpty() ? Overlay.IDLE : Overlay.FEED_OFF;
        Overlay wanted = shown.map(Lines::size).orElse(0L) > 0 ? Overlay.NONE : empty;
        if (wanted == overlay || overlay == Overlay.ERROR) {
            return;
        }
        overlay = wanted;
        StatePane pane = grid.overlay();
        switch (wanted) {
            case WAITING -> pane.showMessage(Feather.RADIO, Text.of("live.waiting"), Text.of("live.waiting.next"));
            case IDLE -> pane.showMessage(Feather.RADIO, Text.of("live.idle"), Text.of("live.idle.next"));
            case FEED_OFF -> {
                Button on = Ui.button(
                        "live-switch-on",
                        Text.of("feed.switchOn"),
                        adapter.switchOn().orElseThrow());
                pane.showMessage(
                        Feather.EYE_OFF, Text.of("live.off"), Text.of("live.off.next"), Ui.styled(on, Styles.ACCENT));
            }
            case NONE, ERROR -> pane.clear();
        }
    }

    @Override
    public void close() {
        runner.cancel();
        grid.clear();
    }
}
