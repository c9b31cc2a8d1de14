package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Problem;
import app.tidemark.stream.TailStatus;
import app.tidemark.teach.lesson.TailOrder;
import app.tidemark.ui.common.TableModel;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Lets a lesson operate the Live screen's controls and read what the tail has done. */
public final class TailRemote {
    private final LiveModel model;
    private final TableModel table;

    TailRemote(LiveModel model, TableModel table) {
        this.model = model;
        this.table = table;
    }

    /** Sets the menus and sliders. If that needs a new tail, stops the old one and returns false until it has ended. */
    public boolean prepare(TailOrder order, Function<Destination.Kind, Destination> destinations) {
        if (order.needsNewTail() && isOpen()) {
            model.stop();
            return false;
        }
        model.settings().set(order.sliders().apply(model.settings().get()));
        order.sendTo().map(destinations).ifPresent(model.destination()::set);
        model.start().set(order.from());
        return true;
    }

    public void press(TailOrder.Action action) {
        switch (action) {
            case START -> model.run();
            case STEP -> model.step();
            case CATCH_UP -> model.catchUp();
            case STOP -> model.stop();
        }
    }

    /** Whether the tail is in the state that the action leads to, whoever pressed the button. */
    public boolean isDone(TailOrder.Action action, boolean delivered, boolean pressed) {
        return switch (action) {
            case START -> model.isRunning() && isSettled();
            case STEP -> (delivered || (pressed && model.isRunning())) && isSettled();
            case CATCH_UP ->
                (delivered || (pressed && !model.isOpening() && !isOpen()))
                        && (!isOpen() || (model.isRunning() && !pressed && isSettled()));
            case STOP -> !isOpen();
        };
    }

    /** Whether the tail is not running, or has read every commit. */
    public boolean isSettled() {
        return !model.isRunning()
                || model.status()
                        .get()
                        .filter(status -> status.phase() == TailStatus.Phase.RUNNING
                                && status.position() instanceof FeedOffset at
                                && at.version() > table.now().latest().version())
                        .isPresent();
    }

    public Optional<Problem> problem() {
        return model.refusal()
                .get()
                .or(() -> model.status()
                        .get()
                        .filter(status -> status.phase() == TailStatus.Phase.HALTED)
                        .flatMap(TailStatus::problem));
    }

    /** The most recent batches, oldest first. */
    public List<BatchSummary> batches() {
        return model.output().batches().get();
    }

    private boolean isOpen() {
        return model.tail().isPresent();
    }
}
