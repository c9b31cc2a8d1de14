package app.tidemark.ui.live;

import app.tidemark.model.Line;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.batch.Batch;
import app.tidemark.tail.BatchSummary;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** What the current tail has delivered: its buffered rows, its recent batches and their totals. */
final class TailOutput {
    private static final int BATCHES_KEPT = 40;

    private final ReadOnlyObjectWrapper<List<BatchSummary>> batches = new ReadOnlyObjectWrapper<>(List.of());
    private final ReadOnlyObjectWrapper<Totals> totals = new ReadOnlyObjectWrapper<>(new Totals(0, 0));
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private LiveRowBuffer rows;

    record Totals(long batches, long changes) {}

    TailOutput(LiveRowBuffer rows) {
        this.rows = rows;
    }

    ReadOnlyObjectProperty<List<BatchSummary>> batches() {
        return batches.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Totals> totals() {
        return totals.getReadOnlyProperty();
    }

    /** Changes whenever {@link #rows()} has changed. */
    ReadOnlyIntegerProperty revision() {
        return revision.getReadOnlyProperty();
    }

    LiveRowBuffer rows() {
        return rows;
    }

    void reset(LiveRowBuffer newRows) {
        rows = newRows;
        batches.set(List.of());
        totals.set(new Totals(0, 0));
        revision.set(revision.get() + 1);
    }

    /** Fills the buffer on the tail's thread, which slows the tail down if it is faster than the screen. */
    final class Collector implements TailListener {
        private final LiveRowBuffer buffer;
        private final boolean screenOnly;

        private final Consumer<BatchSummary> onBatch;
        private final Consumer<TailStatus> onStatus;

        /** The two callbacks run on the UI thread. */
        Collector(
                LiveRowBuffer buffer,
                boolean screenOnly,
                Consumer<BatchSummary> onBatch,
                Consumer<TailStatus> onStatus) {
            this.onBatch = onBatch;
            this.onStatus = onStatus;
            this.buffer = buffer;
            this.screenOnly = screenOnly;
        }

        /** With a sink, a row is shown only after it has been written. */
        @Override
        public boolean wantsPreview() {
            return screenOnly;
        }

        @Override
        public void preview(Batch rows) {
            buffer.addPreview(rows);
            changed();
        }

        private void changed() {
            Platform.runLater(() -> revision.set(revision.get() + 1));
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
                revision.set(revision.get() + 1);
                onBatch.accept(summary);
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
            if (now.phase() != TailStatus.Phase.RUNNING && buffer.clearPreviews()) {
                changed();
            }
            Platform.runLater(() -> onStatus.accept(now));
        }
    }
}
