package app.tidemark.stream;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Bookmark;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Lag;
import app.tidemark.model.Problem;
import app.tidemark.source.Fault;
import app.tidemark.source.Link;
import app.tidemark.stream.batch.EventFile;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes each batch of source events to the checkpoint folder, and then delivers it. It is stored first because a
 * second read could differ: events expire, and Cosmos DB keeps only an item's latest version.
 */
record Intake(TailContext<Bookmark> context, Link openSource) {
    String position() {
        return context.state().position().position();
    }

    void requireSameFeed(Cancellation cancellation) {
        if (!openSource
                .source()
                .describe(cancellation)
                .id()
                .equals(context.state().tableId())) {
            throw Fault.REPLACED.of(openSource.connection());
        }
    }

    /** Advances the position without delivering rows. */
    void moveTo(String position) {
        Checkpoint<Bookmark> checkpoint = context.checkpoint();
        checkpoint.update(state -> state.advancedTo(
                state.position().movedTo(position, openSource.source().label(position)), state.nextBatch()));
    }

    /** Returns whether there was anything to deliver. */
    boolean take(Consumer<Consumer<String>> events, String end, Instant startedAt, Cancellation cancellation) {
        // A feed that was recreated since the last trigger can be past the position without causing an error.
        requireSameFeed(cancellation);
        return context.committer().exclusively(() -> {
            cancellation.check();
            Bookmark from = context.state().position();
            EventFile file = new EventFile(context.checkpoint().folder());
            Optional<Bookmark> to = file.write(
                    events, from, from.movedTo(end, openSource.source().label(end)));
            to.ifPresentOrElse(next -> deliver(from, next, startedAt, cancellation), () -> moveTo(end));
            return to.isPresent();
        });
    }

    /** Delivers the pending batch again after an interruption. */
    void repeat(Cancellation cancellation) {
        TailState.Pending<Bookmark> pending = requireNonNull(context.state().pending());
        deliver(pending.from(), pending.to(), Instant.now(), cancellation);
    }

    private void deliver(Bookmark from, Bookmark to, Instant startedAt, Cancellation cancellation) {
        long id = context.state().nextBatch();
        EventFile file = new EventFile(context.checkpoint().folder());
        Supplier<Lag> lag = () -> Lag.since(file.lastTime(), countRemaining(to, cancellation), Instant.now());
        Courier.Parcel<Bookmark> descriptor =
                new Courier.Parcel<>(id, from, to, Courier.Route.FOREACH_BATCH, startedAt, lag);
        context.committer().deliver(descriptor, store -> file.read(id, from, to, store, cancellation), cancellation);
        file.delete();
    }

    /** The sink has already written the batch, so a failure to measure the lag must not fail the delivery. */
    private long countRemaining(Bookmark at, Cancellation cancellation) {
        try {
            return openSource.source().waiting(at.position(), cancellation).orElse(Lag.UNCOUNTED);
        } catch (Problem | CancellationException e) {
            return Lag.UNCOUNTED;
        }
    }
}
