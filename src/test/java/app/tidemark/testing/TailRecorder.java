package app.tidemark.testing;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.Line;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.tail.BatchSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A listener that records everything that a tail reports. */
public class TailRecorder implements TailListener {
    private final List<String> rows = new CopyOnWriteArrayList<>();
    private final List<List<String>> subBatches = new CopyOnWriteArrayList<>();
    private final List<BatchSummary> batches = new CopyOnWriteArrayList<>();
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final List<TailStatus> statuses = new CopyOnWriteArrayList<>();

    private final BiConsumer<Batch, BatchSummary> also;
    private final Consumer<Batch> early;

    public TailRecorder() {
        this((batch, summary) -> {});
    }

    public TailRecorder(BiConsumer<Batch, BatchSummary> also) {
        this(also, null);
    }

    /** @param early receives a preview of rows before their batch, or is null for no previews */
    public TailRecorder(BiConsumer<Batch, BatchSummary> also, Consumer<Batch> early) {
        this.also = also;
        this.early = early;
    }

    @Override
    public boolean wantsPreview() {
        return early != null;
    }

    @Override
    public void preview(Batch rows) {
        early.accept(rows);
    }

    @Override
    public void batch(Batch batch, BatchSummary summary) {
        also.accept(batch, summary);
        SubBatch.split(batch, summary.subBatches().limit(), part -> {
            List<String> slice = new ArrayList<>();
            batch.forEachRow(part, row -> slice.add(TestTable.text(row.decode())));
            subBatches.add(slice);
            rows.addAll(slice);
        });
        batches.add(summary);
    }

    @Override
    public void gap(Line.Skipped gap) {
        notes.add(gap.inWords());
    }

    @Override
    public void note(String text) {
        notes.add(text);
    }

    @Override
    public void status(TailStatus status) {
        statuses.add(status);
    }

    public List<String> rows() {
        return List.copyOf(rows);
    }

    public List<List<String>> subBatches() {
        return List.copyOf(subBatches);
    }

    public List<BatchSummary> batches() {
        return List.copyOf(batches);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public List<TailStatus.Phase> phases() {
        return statuses.stream().map(TailStatus::phase).toList();
    }

    public TailStatus await(TailStatus.Phase... phases) {
        AtomicReference<TailStatus> latest = new AtomicReference<>();
        eventually(() -> {
            assertThat(statuses).isNotEmpty();
            latest.set(statuses.get(statuses.size() - 1));
            assertThat(latest.get().phase()).as("the phase in %s", latest).isIn((Object[]) phases);
        });
        return latest.get();
    }

    /** Reads the whole backlog, and fails if the tail halts instead. */
    public TailRecorder catchUp(Tail tail) {
        statuses.clear();
        tail.catchUp();
        eventually(() -> assertThat(phases()).containsAnyOf(TailStatus.Phase.STOPPED, TailStatus.Phase.HALTED));
        assertThat(statuses.stream().flatMap(status -> status.problem().stream()))
                .isEmpty();
        tail.ended().join();
        return this;
    }
}
