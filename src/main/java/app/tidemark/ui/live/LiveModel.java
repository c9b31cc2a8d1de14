package app.tidemark.ui.live;

import app.tidemark.model.Destination;
import app.tidemark.model.Offset;
import app.tidemark.model.Problem;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.stream.Arrivals;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Listeners;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The view model of the Live screen: the tail's settings, commands and status. */
final class LiveModel implements AutoCloseable {

    private static final Duration SLIDER_REST = Duration.ofMillis(250);

    private final Desk context;
    private final Subject adapter;
    private final Lane commands;
    private final Lane lookups;
    private final ObjectProperty<TailSettings> settings = new SimpleObjectProperty<>(TailSettings.DEFAULT);
    private final ObjectProperty<Optional<TailStart>> start = new SimpleObjectProperty<>(Optional.of(TailStart.NOW));
    private final ObjectProperty<Destination> destination = new SimpleObjectProperty<>(Destination.SCREEN);
    private final ReadOnlyObjectWrapper<Optional<TailStatus>> status = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Problem>> refusal = new ReadOnlyObjectWrapper<>(Optional.empty());

    private final ReadOnlyObjectWrapper<List<TailState<?>>> saved = new ReadOnlyObjectWrapper<>(List.of());
    private final TailOutput output;
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private Optional<Offset> began = Optional.empty();

    private @Nullable Tail tail;
    private boolean closed;

    LiveModel(Desk context, Subject adapter) {
        this.context = context;
        this.adapter = adapter;
        commands = context.tasks().newLane();
        lookups = context.tasks().newLane();
        output = new TailOutput(new Arrivals(context.services().engine()));
        Listeners.onChange(
                context.tasks()
                        .whenQuiet(SLIDER_REST, () -> tail().ifPresent(running -> running.configure(settings.get()))),
                settings);
        Listeners.onChange(() -> began = began.filter(offset -> tail != null), start, destination);
        watch(this::updateCode, settings, adapter.state());
        findSaved();
    }

    /** Runs an action now, and whenever the status, the start, the destination, the checkpoints or a value changes. */
    void watch(Runnable action, ObservableValue<?>... values) {
        Listeners.onChange(action, status, start, destination, saved);
        Listeners.watch(action, values);
    }

    private void updateCode() {
        Optional<Offset> from = began.or(() -> resumable().map(TailState::position));
        code.set(adapter.code(from, startOrNow(), settings.get(), destination.get()));
    }

    TailStart startOrNow() {
        return start.get().orElse(TailStart.NOW);
    }

    ObservableValue<Snippet> code() {
        return code;
    }

    boolean isOpening() {
        return commands.busy().get();
    }

    ObjectProperty<TailSettings> settings() {
        return settings;
    }

    /** Empty to resume from the destination's checkpoint. */
    ObjectProperty<Optional<TailStart>> start() {
        return start;
    }

    ObjectProperty<Destination> destination() {
        return destination;
    }

    /** Empty until a tail has been started. */
    ReadOnlyObjectProperty<Optional<TailStatus>> status() {
        return status.getReadOnlyProperty();
    }

    /** Why the last start failed. */
    ReadOnlyObjectProperty<Optional<Problem>> refusal() {
        return refusal.getReadOnlyProperty();
    }

    /** Earlier tails of this table that can be resumed. */
    ReadOnlyObjectProperty<List<TailState<?>>> saved() {
        return saved.getReadOnlyProperty();
    }

    TailOutput output() {
        return output;
    }

    Optional<Tail> tail() {
        return Optional.ofNullable(tail);
    }

    /** The checkpoint that the chosen destination would resume from, if any. */
    Optional<TailState<?>> resumable() {
        return saved.get().stream()
                .filter(state -> state.destination().sameTargetAs(destination.get()))
                .findFirst()
                .filter(state -> start.get().isEmpty() || state.destination().writes());
    }

    /** The state that the next batch continues from, or empty if a new tail would start. */
    Optional<TailState<?>> next() {
        return tail == null ? resumable() : Optional.of(tail.state());
    }

    boolean isRunning() {
        TailStatus.Phase phase = status.get().map(TailStatus::phase).orElse(null);
        return tail != null && phase != TailStatus.Phase.PAUSED && phase != TailStatus.Phase.HALTED;
    }

    void chooseSaved(TailState<?> state) {
        destination.set(state.destination());
        settings.set(state.settings());
        start.set(Optional.empty());
    }

    void run() {
        command(Tail::run);
    }

    void step() {
        command(Tail::step);
    }

    void catchUp() {
        command(Tail::catchUp);
    }

    void stop() {
        tail().ifPresent(Tail::stop);
    }

    void goOn(Problem.GoOn consent) {
        command(running -> {
            running.allow(consent);
            running.run();
        });
    }

    /** Opens a tail first if there is none. */
    private void command(Consumer<Tail> order) {
        refusal.set(Optional.empty());
        if (tail != null) {
            tail.configure(settings.get());
            order.accept(tail);
        } else if (!commands.busy().get()) {
            Subject.Request request = new Subject.Request(start.get(), destination.get(), settings.get());
            Arrivals fresh = new Arrivals(context.services().engine());
            fresh.filterLike(output.rows());
            boolean screenOnly = !request.destination().writes();
            TailListener listener = output.new Collector(fresh, screenOnly, adapter::delivered, this::onStatus);
            commands.start(
                    cancellation -> adapter.open(request, listener, cancellation),
                    opened -> begin(opened, fresh, order),
                    problem -> refusal.set(Optional.of(problem)));
        }
    }

    private void begin(Tail opened, Arrivals fresh, Consumer<Tail> order) {
        if (closed) {
            opened.stop();
            return;
        }
        tail = opened;
        TailState<?> state = opened.state();
        began = Optional.of(state.position());
        destination.set(state.destination());
        output.reset(fresh);
        onStatus(new TailStatus(TailStatus.Phase.STARTING, state.position(), state.nextBatch(), Optional.empty()));
        order.accept(opened);
    }

    private void onStatus(TailStatus now) {
        if (tail == null) {
            return;
        }
        if (now.phase() == TailStatus.Phase.STOPPED) {
            tail = null;
            findSaved();
        }
        status.set(Optional.of(now));
    }

    private void findSaved() {
        lookups.start(
                adapter.saved(), found -> saved.set(List.copyOf(found)), problem -> refusal.set(Optional.of(problem)));
    }

    @Override
    public void close() {
        closed = true;
        stop();
    }
}
