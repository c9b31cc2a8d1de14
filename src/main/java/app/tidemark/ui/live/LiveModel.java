package app.tidemark.ui.live;

import app.tidemark.model.BatchSummary;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Destination;
import app.tidemark.model.Line;
import app.tidemark.model.Offset;
import app.tidemark.model.Problem;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.stream.Arrivals;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.sink.MirrorCheck;
import app.tidemark.teach.code.Snippet;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Ui;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** One tail: what the user has chosen, and what the tail reports. */
final class LiveModel implements AutoCloseable {
    static final int BATCHES_KEPT = 40;
    private static final Duration SLIDER_REST = Duration.ofMillis(250);

    private final Desk desk;
    private final Subject subject;
    private final Lane commands;
    private final Lane lookups;
    private final ObjectProperty<TailSettings> settings = new SimpleObjectProperty<>(TailSettings.DEFAULT);
    private final ObjectProperty<Optional<TailStart>> start = new SimpleObjectProperty<>(Optional.of(TailStart.NOW));
    private final ObjectProperty<Destination> destination = new SimpleObjectProperty<>(Destination.SCREEN);
    private final ReadOnlyObjectWrapper<Optional<TailStatus>> status = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Problem>> refusal = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<List<BatchSummary>> batches = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<List<TailState<?>>> saved = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<Totals> totals = new ReadOnlyObjectWrapper<>(new Totals(0, 0));
    private final ReadOnlyIntegerWrapper arrived = new ReadOnlyIntegerWrapper();
    private final ObjectProperty<Snippet> code = new SimpleObjectProperty<>();
    private Optional<Offset> began = Optional.empty();
    private Arrivals arrivals;
    private @Nullable Tail tail;
    private boolean closed;

    record Totals(long batches, long changes) {}

    LiveModel(Desk desk, Subject subject) {
        this.desk = desk;
        this.subject = subject;
        commands = desk.tasks().newLane();
        lookups = desk.tasks().newLane();
        arrivals = desk.services().tails().newArrivals();
        Ui.onChange(
                desk.tasks()
                        .whenQuiet(SLIDER_REST, () -> tail().ifPresent(running -> running.configure(settings.get()))),
                settings);
        Ui.onChange(() -> began = began.filter(offset -> tail != null), start, destination);
        Ui.watch(
                () -> code.set(subject.code(
                        began.or(() -> resumable().map(TailState::position)),
                        start.get().orElse(TailStart.NOW),
                        settings.get(),
                        destination.get())),
                settings,
                start,
                destination,
                saved,
                status,
                subject.state());
        findSaved();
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

    /** Empty to go on from the destination's checkpoint. */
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

    ReadOnlyObjectProperty<List<BatchSummary>> batches() {
        return batches.getReadOnlyProperty();
    }

    /** Earlier tails of this table that can be resumed. */
    ReadOnlyObjectProperty<List<TailState<?>>> saved() {
        return saved.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Totals> totals() {
        return totals.getReadOnlyProperty();
    }

    /** Changes whenever {@link #arrivals()} has. */
    ReadOnlyIntegerProperty arrived() {
        return arrived.getReadOnlyProperty();
    }

    Arrivals arrivals() {
        return arrivals;
    }

    Optional<Tail> tail() {
        return Optional.ofNullable(tail);
    }

    /** The checkpoint that the chosen destination would go on from, if any. */
    Optional<TailState<?>> resumable() {
        return saved.get().stream()
                .filter(state -> state.destination().sameTargetAs(destination.get()))
                .findFirst()
                .filter(state -> start.get().isEmpty() || state.destination().writes());
    }

    /** The state that the next batch follows, unless a new tail is to begin. */
    Optional<TailState<?>> next() {
        return tail == null ? resumable() : Optional.of(tail.state());
    }

    boolean isRunning() {
        return tail != null
                && status.get()
                        .map(TailStatus::phase)
                        .filter(phase -> phase == TailStatus.Phase.PAUSED || phase == TailStatus.Phase.HALTED)
                        .isEmpty();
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
            Optional<TailStart> from = start.get();
            Destination to = destination.get();
            TailSettings limits = settings.get();
            Arrivals fresh = desk.services().tails().newArrivals();
            fresh.filterLike(arrivals);
            commands.start(
                    cancellation -> subject.open(from, to, limits, new Reporter(fresh, !to.writes()), cancellation),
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
        began = Optional.of(opened.state().position());
        arrivals = fresh;
        destination.set(opened.state().destination());
        batches.set(List.of());
        totals.set(new Totals(0, 0));
        status.set(Optional.of(new TailStatus(
                TailStatus.Phase.STARTING,
                opened.state().position(),
                opened.state().nextBatch(),
                Optional.empty())));
        arrived.set(arrived.get() + 1);
        order.accept(opened);
    }

    MirrorCheck verify(Optional<Tail> running, TailState<?> state, Cancellation cancellation) {
        return running.map(open -> open.verify(cancellation))
                .orElseGet(() -> desk.services().tails().verify(state, cancellation));
    }

    private void findSaved() {
        lookups.start(
                subject.saved(), found -> saved.set(List.copyOf(found)), problem -> refusal.set(Optional.of(problem)));
    }

    @Override
    public void close() {
        closed = true;
        tail().ifPresent(Tail::stop);
    }

    /** Fills the buffer on the tail's thread, which holds the tail back if it outruns the screen. */
    private final class Reporter implements TailListener {
        private final Arrivals buffer;
        private final boolean onlyShown;

        Reporter(Arrivals buffer, boolean onlyShown) {
            this.buffer = buffer;
            this.onlyShown = onlyShown;
        }

        /** Beside a sink, a row on the screen means a row that has been written. */
        @Override
        public boolean showsEarly() {
            return onlyShown;
        }

        @Override
        public void early(Batch rows) {
            buffer.addEarly(rows);
            changed();
        }

        private void changed() {
            Platform.runLater(() -> arrived.set(arrived.get() + 1));
        }

        @Override
        public void batch(Batch batch, BatchSummary summary) {
            buffer.add(batch, summary);
            Platform.runLater(() -> {
                List<BatchSummary> known = batches.get();
                batches.set(Stream.concat(known.stream().skip(known.size() < BATCHES_KEPT ? 0 : 1), Stream.of(summary))
                        .toList());
                totals.set(new Totals(
                        totals.get().batches() + 1,
                        totals.get().changes() + summary.counts().changes()));
                arrived.set(arrived.get() + 1);
                subject.delivered(summary);
            });
        }

        @Override
        public void gap(Line.Skipped gap) {
            add(gap);
        }

        @Override
        public void note(String text) {
            add(new Line.Note(text));
        }

        private void add(Line line) {
            buffer.add(line);
            changed();
        }

        @Override
        public void status(TailStatus now) {
            if (now.phase() != TailStatus.Phase.RUNNING && buffer.dropEarly()) {
                changed();
            }
            Platform.runLater(() -> {
                if (tail == null) {
                    return;
                }
                if (now.phase() == TailStatus.Phase.STOPPED) {
                    tail = null;
                    findSaved();
                }
                status.set(Optional.of(now));
            });
        }
    }
}
