package app.tidemark.ui.shell;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Text;
import app.tidemark.teach.Playground;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import app.tidemark.ui.common.Shown;
import app.tidemark.ui.common.StatePane;
import app.tidemark.ui.lesson.Classroom;
import app.tidemark.ui.table.SourcePane;
import app.tidemark.ui.table.TablePane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.control.Button;

/** Shows the welcome view, or the selected table or source. A pane with running work stays open in the background. */
final class Panes extends StatePane implements Classroom, AutoCloseable {
    private final Desk context;
    private final Workspace workspace;
    private final WindowActions actions;
    private final Lane making;
    private final Map<SourceConnection, SourcePane> sources = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<Shown>> shown = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final Map<TableLocation, TablePane> alive = new HashMap<>();
    private final ReadOnlyObjectWrapper<Optional<TablePane>> current = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final DoubleProperty made = new SimpleDoubleProperty();
    private Runnable calledOff = () -> {};

    Panes(Desk context, Workspace workspace, WindowActions actions) {
        this.actions = actions;
        this.context = context;
        this.workspace = workspace;

        making = context.tasks().newLane();

        Listeners.onChange(() -> shown.set(current.get().map(Shown.class::cast)), current);
        Listeners.watch(this::show, workspace.selected(), workspace.sources().selected());
        workspace
                .sources()
                .all()
                .subscribe(() -> closeUnless(sources, workspace.sources().all()::contains));
        Predicate<TableLocation> listed = table ->
                table.equals(workspace.playground()) || workspace.tables().contains(table);
        workspace.tables().subscribe(() -> closeUnless(alive, listed));
    }

    ReadOnlyObjectProperty<Optional<TablePane>> current() {
        return current.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Optional<Shown>> shown() {
        return shown.getReadOnlyProperty();
    }

    /** Reopens a source, since its secret may have changed. This stops its tail. */
    void reopen(SourceConnection source) {
        workspace.sources().selected().set(Optional.empty());
        closeUnless(sources, other -> !other.id().equals(source.id()));
        workspace.sources().selected().set(Optional.of(source));
    }

    private static <K> void closeUnless(Map<K, ? extends Shown> panes, Predicate<K> keep) {
        List.copyOf(panes.keySet()).stream()
                .filter(keep.negate())
                .forEach(key -> requireNonNull(panes.remove(key)).close());
    }

    private void show() {
        Optional<SourceConnection> source = workspace.sources().selected().get();
        closeUnless(
                sources,
                each -> source.equals(Optional.of(each))
                        || requireNonNull(sources.get(each)).isWorking());
        Optional<TableLocation> selected = workspace.selected().get();
        closeUnless(
                alive,
                table -> selected.equals(Optional.of(table))
                        || requireNonNull(alive.get(table)).isWorking());
        current.set(Optional.empty());
        shown.set(Optional.empty());
        if (selected.isEmpty() && source.isPresent()) {
            SourceConnection connection = source.get();
            Runnable edit = () -> actions.edit().accept(connection);
            Runnable leave = () -> workspace.sources().selected().set(Optional.empty());
            SourcePane pane = sources.computeIfAbsent(connection, key -> new SourcePane(context, key, edit, leave));
            showContent(pane);
            shown.set(Optional.of(pane));
        } else if (selected.isEmpty()) {
            showContent(new Welcome(actions.open(), this::showPlayground, actions.lessons()));
        } else if (selected.get().equals(workspace.playground())
                && ((making.busy().get() && made.get() <= 0)
                        || !context.services().playground().exists())) {
            makePlayground(false);
        } else {
            TablePane pane = alive.computeIfAbsent(selected.get(), this::build);
            showContent(pane);
            current.set(Optional.of(pane));
        }
    }

    private void showIfPlayground() {
        if (current.get().isEmpty() && isPlaygroundSelected()) {
            show();
        }
    }

    private TablePane build(TableLocation table) {
        Optional<Runnable> reset =
                table.equals(workspace.playground()) ? Optional.of(() -> makePlayground(true)) : Optional.empty();
        TablePane.Actions paneActions = new TablePane.Actions(
                () -> workspace.remove(table::equals),
                () -> workspace.selected().set(Optional.empty()),
                () -> actions.connect().accept(table.toString()));
        TablePane pane = new TablePane(context, table, reset, paneActions);
        pane.table()
                .timeline()
                .subscribe((before, timeline) -> workspace.statuses().update(table, timeline));
        return pane;
    }

    boolean isWorking() {
        return Stream.<Shown>concat(alive.values().stream(), sources.values().stream())
                .anyMatch(Shown::isWorking);
    }

    @Override
    public Optional<TablePane> playground() {
        return current.get()
                .filter(pane -> pane.table().location().equals(workspace.playground())
                        && pane.table().timeline().get().isPresent());
    }

    @Override
    public void showPlayground() {
        if (!isPlaygroundSelected()) {
            workspace.selected().set(Optional.of(workspace.playground()));
        }
    }

    private boolean isPlaygroundSelected() {
        return workspace.selected().get().equals(Optional.of(workspace.playground()));
    }

    @Override
    public void rebuild(Consumer<Cancellation> work, Runnable done, Consumer<Problem> failed) {
        make(work, done, problem -> {
            showIfPlayground();
            failed.accept(problem);
        });
        calledOff = () -> failed.accept(Problem.of("problem.lesson.cancelled"));
        showPlayground();
    }

    private void makePlayground(boolean reset) {
        if (making.busy().get() && !reset) {
            showMaking();
            return;
        }
        Playground playground = context.services().playground();
        make(
                cancellation -> {
                    // The table is shown after its first commit, so the user sees the other commits arrive.
                    DoubleConsumer onProgress = progress -> Lane.post(cancellation, () -> {
                        made.set(progress);
                        showIfPlayground();
                    });
                    if (reset) {
                        playground.clear();
                    }
                    playground.create(cancellation, onProgress);
                },
                () -> {},
                problem -> {
                    if (isPlaygroundSelected()) {
                        closePlayground();
                        showError(problem, retryButton(() -> makePlayground(reset)));
                    }
                });
    }

    private void make(Consumer<Cancellation> work, Runnable done, Consumer<Problem> failed) {
        made.set(-1);
        calledOff = () -> {};
        showMaking();
        making.start(
                cancellation -> {
                    context.services().tails().stopAll(workspace.playground());
                    work.accept(cancellation);
                    context.services().tails().discardOutdated(workspace.playground());
                    return done;
                },
                then -> {
                    showIfPlayground();
                    then.run();
                },
                failed);
    }

    private void showMaking() {
        closePlayground();
        Button cancel = cancelButton("cancel-playground", () -> {
            making.cancel();
            workspace.selected().set(Optional.empty());
            calledOff.run();
        });
        showProgress(Text.of("playground.making"), Text.of("playground.making.text"), made, cancel);
    }

    private void closePlayground() {
        closeUnless(alive, table -> !table.equals(workspace.playground()));
        current.set(Optional.empty());
    }

    @Override
    public void close() {
        making.cancel();
        closeUnless(alive, table -> false);
        closeUnless(sources, source -> false);
    }
}
