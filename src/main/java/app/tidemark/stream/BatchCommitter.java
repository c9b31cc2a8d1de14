package app.tidemark.stream;

import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.batch.SubBatchSizer;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.checkpoint.TargetState;
import app.tidemark.stream.sink.Sink;
import app.tidemark.stream.sink.TargetReconciler;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.Lag;
import app.tidemark.tail.Offset;
import app.tidemark.tail.TailSettings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;

/** Delivers each batch to the sink and the listener once and in order, and then advances the checkpoint. */
public final class BatchCommitter<P extends Offset> {
    private static final int SIZES_KEPT = 200;

    private final ScratchFolder scratch;
    private final TailCheckpoint<P> checkpoint;
    private final Sink sink;
    private final TailListener listener;
    private final AtomicLong deliveredCount = new AtomicLong();

    /** How a batch was read. */
    public enum ReadMode {
        FOREACH_BATCH,
        /** Spark has already passed its rows to a ForeachWriter, so only the listener still needs them. */
        FOREACH_WRITER,
        BATCH_QUERY
    }

    /** A batch's id and offsets. {@code lag} is evaluated after the sink has written the batch. */
    public record BatchDescriptor<P extends Offset>(
            long id, P from, P to, ReadMode readMode, Instant startedAt, Supplier<Lag> lag) {}

    public BatchCommitter(ScratchFolder scratch, TailCheckpoint<P> checkpoint, Sink sink, TailListener listener) {
        this.scratch = scratch;
        this.checkpoint = checkpoint;
        this.sink = sink;
        this.listener = listener;
    }

    public long deliveredCount() {
        return deliveredCount.get();
    }

    public void deliver(BatchDescriptor<P> descriptor, Function<RowStore, Batch> read, Cancellation cancellation) {
        try (RowStore store = new RowStore(scratch)) {
            Batch batch = read.apply(store);
            exclusively(() -> {
                cancellation.check();
                commit(batch, descriptor, cancellation);
                return batch;
            });
        }
    }

    /** Runs the work while no delivery is in progress. */
    public synchronized <T> T exclusively(Supplier<T> work) {
        return work.get();
    }

    /** Moves the checkpoint to where the target ends if the two disagree, and returns whether it did. */
    synchronized boolean reconcile() {
        return sink.reconciler().map(target -> target.reconcile(listener::note)).orElse(false);
    }

    void acceptEditsUpTo(long version) {
        sink.reconciler().ifPresent(target -> target.acceptEditsUpTo(version));
    }

    private void commit(Batch batch, BatchDescriptor<P> descriptor, Cancellation cancellation) {
        listener.reached(DeliveryStep.READ);
        if (reconcile()) {
            throw ErrorCode.TARGET_CONCURRENT_WRITE.exception(
                    checkpoint.state().destination().path());
        }
        TailState<P> before = checkpoint.state();
        TailState.Pending<P> earlier = before.pending();
        int wanted = earlier == null ? before.settings().subBatchRows() : earlier.subBatchRows();
        Optional<SubBatchSizer> auto =
                wanted == TailSettings.AUTO ? Optional.of(SubBatchSizer.measure(batch)) : Optional.empty();
        int limit = auto.map(SubBatchSizer::rows).orElse(wanted);
        if (earlier != null && !before.destination().writes()) {
            listener.note(Text.of("tail.batchRepeated", batch.id()));
        }
        checkpoint.update(state ->
                state.withPending(new TailState.Pending<>(batch.id(), descriptor.from(), descriptor.to(), limit)));
        listener.reached(DeliveryStep.RECORDED);
        if (descriptor.readMode() != ReadMode.FOREACH_WRITER) {
            sink.write(batch, limit, cancellation, () -> listener.reached(DeliveryStep.PART_WRITTEN));
        }
        TargetState target = sink.reconciler().map(TargetReconciler::afterBatch).orElse(before.target());
        batch.metricsMismatches(descriptor.from(), descriptor.to()).forEach(listener::note);
        List<String> files = batch.blocks().stream()
                .flatMap(block -> block.files().stream())
                .map(file -> file.substring(file.lastIndexOf('/') + 1))
                .toList();
        listener.batch(
                batch,
                new BatchSummary(
                        batch.id(),
                        descriptor.from(),
                        descriptor.to(),
                        files,
                        batch.counts(),
                        Duration.ofMillis(Math.max(0, descriptor.startedAt().until(Instant.now(), ChronoUnit.MILLIS))),
                        before.settings().trigger(),
                        subBatches(
                                batch, limit, auto.map(SubBatchSizer::inWords).orElse("")),
                        descriptor.readMode() != ReadMode.BATCH_QUERY,
                        descriptor.lag().get()));
        listener.reached(DeliveryStep.REPORTED);
        deliveredCount.incrementAndGet();
        checkpoint.update(
                state -> state.advancedTo(descriptor.to(), batch.id() + 1).withTargetState(target));
        listener.reached(DeliveryStep.COMMITTED);
    }

    private static BatchSummary.SubBatches subBatches(Batch batch, int limit, String choice) {
        List<Long> sizes = new ArrayList<>();
        long[] count = {0};
        SubBatch.split(batch, limit, part -> {
            if (count[0]++ < SIZES_KEPT) {
                sizes.add(part.rows());
            }
        });
        return new BatchSummary.SubBatches(limit, count[0], sizes, choice);
    }
}
