package app.tidemark.ui.playground;

import app.tidemark.model.Problem;
import app.tidemark.teach.Move;
import app.tidemark.teach.Playground;
import app.tidemark.teach.RowEdit;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.TableModel;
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
    private final Lane runner;
    private final Runnable stopTicking;
    private final Deque<Supplier<String>> clicked = new ArrayDeque<>();
    private final BooleanProperty automatic = new SimpleBooleanProperty();
    private final ObjectProperty<Duration> interval = new SimpleObjectProperty<>(Duration.ofSeconds(2));
    private final ReadOnlyStringWrapper statement = new ReadOnlyStringWrapper("");
    private final Consumer<Problem> failed;
    private Instant lastStarted = Instant.EPOCH;

    PlaygroundModel(Desk context, TableModel table, Consumer<Problem> failed) {
        this.playground = context.services().playground();
        this.table = table;
        this.failed = failed;
        runner = context.tasks().newLane();
        stopTicking = context.tasks().every(TICK, this::next);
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

    void make(Move move) {
        clicked.add(() -> playground.make(move));
        next();
    }

    void make(RowEdit edit) {
        clicked.add(() -> playground.make(edit));
        next();
    }

    private void next() {
        boolean due = automatic.get() && Instant.now().isAfter(lastStarted.plus(interval.get()));
        if (runner.busy().get() || (clicked.isEmpty() && !due)) {
            return;
        }
        Supplier<String> move = clicked.isEmpty() ? playground::makeAny : clicked.remove();
        lastStarted = Instant.now();
        runner.start(
                cancellation -> move.get(),
                sql -> {
                    statement.set(sql);
                    table.refresh();
                },
                problem -> {
                    automatic.set(false);
                    clicked.clear();
                    failed.accept(problem);
                });
    }

    @Override
    public void close() {
        stopTicking.run();
        runner.cancel();
    }
}
