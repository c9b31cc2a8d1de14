package app.tidemark.stream.external;

import static java.util.Objects.requireNonNull;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.source.Source;
import app.tidemark.source.SourceError;
import app.tidemark.stream.BatchCommitter.BatchDescriptor;
import app.tidemark.stream.BatchCommitter.ReadMode;
import app.tidemark.stream.TailContext;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.tail.Lag;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.SourceOffset;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Writes each batch of source events to the checkpoint folder, and then delivers it. It is stored first because a
 * second read could differ: events expire, and Cosmos DB keeps only an item's latest version.
 */
record SourceBatchJournal(TailContext<SourceOffset> context, Source source, SourceConnection connection) {
    String position() {
        return context.state().position().position();
    }

    void requireSameFeed(Cancellation cancellation) {
        if (!source.describe(cancellation).id().equals(context.state().tableId())) {
            throw SourceError.of(ErrorCode.SOURCE_REPLACED, connection);
        }
    }

    /** Advances the position without delivering rows. */
    void moveTo(String position) {
        String label = source.label(position);
        context.checkpoint()
                .update(state -> state.advancedTo(state.position().movedTo(position, label), state.nextBatch()));
    }

    /** Returns whether there was anything to deliver. */
    boolean storeAndDeliver(
            Consumer<Consumer<String>> events, String end, Instant startedAt, Cancellation cancellation) {
        // A feed that was recreated since the last trigger can be past the position without causing an error.
        requireSameFeed(cancellation);
        return context.committer().exclusively(() -> {
            cancellation.check();
            SourceOffset from = context.state().position();
            PendingEventFile file = new PendingEventFile(context.checkpoint().folder());
            Optional<SourceOffset> to = file.write(events, from, from.movedTo(end, source.label(end)));
            to.ifPresentOrElse(next -> deliver(from, next, startedAt, cancellation), () -> moveTo(end));
            return to.isPresent();
        });
    }

    /** Delivers the pending batch again after an interruption. */
    void redeliver(Cancellation cancellation) {
        TailState.Pending<SourceOffset> pending = requireNonNull(context.state().pending());
        deliver(pending.from(), pending.to(), Instant.now(), cancellation);
    }

    private void deliver(SourceOffset from, SourceOffset to, Instant startedAt, Cancellation cancellation) {
        long id = context.state().nextBatch();
        PendingEventFile file = new PendingEventFile(context.checkpoint().folder());
        Supplier<Lag> lag = () -> Lag.since(file.lastTime(), countRemaining(to, cancellation), Instant.now());
        BatchDescriptor<SourceOffset> batch = new BatchDescriptor<>(id, from, to, ReadMode.FOREACH_BATCH, startedAt);
        context.committer().deliver(batch, store -> file.read(id, from, to, store, cancellation), lag, cancellation);
        file.delete();
    }

    /** The sink has already written the batch, so a failure to measure the lag must not fail the delivery. */
    private long countRemaining(SourceOffset at, Cancellation cancellation) {
        try {
            return source.countAfter(at.position(), cancellation).orElse(Lag.UNCOUNTED);
        } catch (TidemarkException | CancellationException e) {
            return Lag.UNCOUNTED;
        }
    }
}
