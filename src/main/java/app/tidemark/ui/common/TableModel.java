package app.tidemark.ui.common;

import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Field;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Timeline;
import app.tidemark.storage.remote.RemoteFile;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** An open table. It polls the log, so commits by other writers appear without a refresh. */
public final class TableModel implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(400);
    private static final int POLLS_AFTER_FAILURE = 5;

    private final Desk context;
    private final TableLog log;
    private final Lane runner;
    private final Runnable stopPolling;
    private final ReadOnlyObjectWrapper<Optional<Timeline>> timeline = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Problem>> problem = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<List<String>> key;
    private int ticks;

    public TableModel(Desk context, TableLocation location) {
        this.context = context;
        log = new TableLog(location);
        runner = context.tasks().newLane();
        key = new ReadOnlyObjectWrapper<>(context.remembered().get().keyOf(location));
        stopPolling = context.tasks().every(POLL, () -> {
            // Don't retry after a refusal: the server would refuse again, and might lock the account.
            boolean refused = problem.get()
                    .filter(known -> known.isOfStorage() && !known.isOutage())
                    .isPresent();
            if (problem.get().isEmpty() || (!refused && ++ticks % POLLS_AFTER_FAILURE == 0)) {
                runner.whenIdle(() -> read(log::poll));
            }
        });
        refresh();
    }

    public TableLog log() {
        return log;
    }

    public TableLocation location() {
        return log.location();
    }

    /** Empty until the log has been read once. After a failure it keeps the last timeline that was read. */
    public ReadOnlyObjectProperty<Optional<Timeline>> timeline() {
        return timeline.getReadOnlyProperty();
    }

    /** The current timeline. Screens can call this, because they are built only after the log has been read. */
    public Timeline now() {
        return timeline.get().orElseThrow();
    }

    public ReadOnlyObjectProperty<Optional<Problem>> problem() {
        return problem.getReadOnlyProperty();
    }

    /** The ids of the key columns that the user chose. */
    public ReadOnlyObjectProperty<List<String>> key() {
        return key.getReadOnlyProperty();
    }

    public void setKey(List<Field> columns) {
        List<String> ids = columns.stream().map(Field::id).toList();
        key.set(ids);
        context.remembered().change(settings -> settings.withKey(location(), ids));
    }

    public void refresh() {
        runner.whenIdle(() -> read(log::refresh));
    }

    private void read(Function<Cancellation, Timeline> how) {
        boolean reachable = timeline.get().isPresent() && problem.get().isEmpty();
        runner.start(
                cancellation -> {
                    RemoteFile.of(location().path())
                            .filter(remote -> !reachable)
                            .ifPresent(remote -> remote.knock(cancellation));
                    return how.apply(cancellation);
                },
                this::accept,
                this::fail);
    }

    /** Refreshes, and also checks again that every data file exists. */
    public void reload() {
        read(cancellation -> log.verify(log.refresh(cancellation).versions(), cancellation));
    }

    private void accept(Timeline read) {
        if (!timeline.get().equals(Optional.of(read))) {
            timeline.set(Optional.of(read));
        }
        problem.set(Optional.empty());
    }

    private void fail(Problem failure) {
        if (!problem.get().map(Problem::what).equals(Optional.of(failure.what()))) {
            problem.set(Optional.of(failure));
        }
    }

    @Override
    public void close() {
        stopPolling.run();
        runner.cancel();
    }
}
