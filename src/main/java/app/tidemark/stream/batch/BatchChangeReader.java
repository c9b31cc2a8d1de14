package app.tidemark.stream.batch;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.i18n.Text;
import app.tidemark.model.Line;
import app.tidemark.model.ViewKind;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the paired changes of a batch from its row store, for display. */
public record BatchChangeReader(Batch batch, StoredChangeReader reader) {
    public BatchChangeReader(Batch batch) {
        this(batch, new StoredChangeReader(batch.store(), ViewKind.PAIRED));
    }

    /**
     * Reads the last {@code count} changes, under the headings of their sub-batches if there are several. Returns how
     * many rows come before them. Those are read only if there is an {@code all}, which gets every change.
     */
    public long readLast(
            int count,
            BatchSummary.SubBatches parts,
            Consumer<Line> headings,
            Consumer<StoredChange> last,
            @Nullable Consumer<StoredChange> all) {
        if (batch.cluster().isPresent()) {
            headings.accept(
                    new Line.Note(Text.of("batch.onCluster", batch.counts().rows())));
            return 0;
        }
        List<RowRefList> paired =
                batch.paired().stream().map(PairedCommit::entries).toList();
        long[] toSkip = {Math.max(0, sizeOf(paired) - count)};
        long[] skippedRows = {0};
        Consumer<SubBatch> read = part -> {
            if (parts.count() > 1 && toSkip[0] < sizeOf(part.entries())) {
                headings.accept(
                        new Line.Note(Text.of("subBatch.heading", part.index() + 1, parts.count(), part.rows())));
            }
            part.forEach(entries -> entries.forEach(ref -> {
                if (toSkip[0]-- > 0) {
                    skippedRows[0] += ref.isPair() ? 2 : 1;
                } else {
                    last.accept(reader.read(ref));
                }
                if (all != null) {
                    all.accept(reader.read(ref));
                }
            }));
        };
        if (parts.limit() == TailSettings.WHOLE) {
            read.accept(new SubBatch(0, true, batch.counts().rows(), paired));
        } else {
            SubBatch.split(batch, parts.limit(), read);
        }
        return skippedRows[0];
    }

    /** Gives the version and the changes of each commit that has at most {@code limit} of them. */
    public void forEachSmallCommit(int limit, BiConsumer<Long, List<StoredChange>> out) {
        for (PairedCommit commit : batch.paired()) {
            if (commit.entries().size() <= limit) {
                List<StoredChange> changes = new ArrayList<>();
                commit.entries().forEach(ref -> changes.add(reader.read(ref)));
                out.accept(commit.version(), changes);
            }
        }
    }

    private static long sizeOf(List<RowRefList> lists) {
        return lists.stream().mapToLong(RowRefList::size).sum();
    }
}
