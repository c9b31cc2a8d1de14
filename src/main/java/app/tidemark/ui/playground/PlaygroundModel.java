package app.tidemark.ui.playground;

import app.tidemark.error.TidemarkException;
import app.tidemark.teach.Playground;
import app.tidemark.teach.PlaygroundAction;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.state.TableModel;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Writes the playground's commits one at a time, on request or on a timer. */
final class PlaygroundModel implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(100);

    private final Playground playground;
    private final TableModel table;
    private final LatestTaskRunner runner;
    private final Runnable stopTicking;
    private final Deque<Supplier<String>> pending = new ArrayDeque<>();
    private final BooleanProperty automatic = new SimpleBooleanProperty();
    private final ObjectProperty<Duration> interval = new SimpleObjectProperty<>(Duration.ofSeconds(2));
    private final ReadOnlyStringWrapper statement = new ReadOnlyStringWrapper("");
    private final Consumer<TidemarkException> failed;
    private Instant lastStarted = Instant.EPOCH;

    PlaygroundModel(UiContext context, TableModel table, Consumer<TidemarkException> failed) {
        this.playground = context.services().playground();
        this.table = table;
        this.failed = failed;
        runner = context.tasks().newRunner();
        stopTicking = context.tasks().every(TICK, this::runNext);
    }

    BooleanProperty automatic() {
        return automatic;
    }

    ObjectProperty<Duration> interval() {
        return interval;
    }

    /** The SQL of the last commit. */
    ReadOnlyStringProperty statement() {
        return statement.getReadOnlyProperty();
    }

    ReadOnlyBooleanProperty busy() {
        return runner.busy();
    }

    void submit(PlaygroundAction action) {
        pending.add(() -> playground.apply(action));
        runNext();
    }

    void submit(RowEdit edit) {
        pending.add(() -> playground.apply(edit));
        runNext();
    }

    private void runNext() {
        boolean due = automatic.get() && Instant.now().isAfter(lastStarted.plus(interval.get()));
        if (runner.busy().get() || (pending.isEmpty() && !due)) {
            return;
        }
        Supplier<String> action = pending.isEmpty() ? playground::applyRandomAction : pending.remove();
        lastStarted = Instant.now();
        runner.start(
                cancellation -> action.get(),
                sql -> {
                    statement.set(sql);
                    table.refresh();
                },
                problem -> {
                    automatic.set(false);
                    pending.clear();
                    failed.accept(problem);
                });
    }

    @Override
    public void close() {
        stopTicking.run();
        runner.cancel();
    }
}
