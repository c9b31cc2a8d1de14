package app.tidemark.stream.batch;

import app.tidemark.changes.pair.PairedCommit;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ViewKind;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** A slice of a batch. The same batch and limit always give the same slices. */
public record SubBatch(long index, boolean last, long rows, List<RowRefList> entries) implements Iterable<RowRefList> {
    @Override
    public Iterator<RowRefList> iterator() {
        return entries.iterator();
    }

    /**
     * Splits a batch in commit order, keeping duplicates. An update's two images stay together even over the limit, and
     * so do all of a commit's unpaired images, since any two of them may be one update.
     *
     * @param limit the most rows in a slice, or {@link TailSettings#WHOLE}
     */
    public static void split(Batch batch, int limit, Consumer<SubBatch> out) {
        if (limit == TailSettings.WHOLE) {
            if (!batch.blocks().isEmpty()) {
                List<RowRefList> all =
                        batch.blocks().stream().map(CommitRows::refs).toList();
                out.accept(new SubBatch(0, true, batch.counts().rows(), all));
            }
            return;
        }
        Splitter splitter = new Splitter(limit, batch.counts().rows(), out);
        for (PairedCommit commit : batch.pairedForSubBatches()) {
            // Without a timeline, updates are paired by row order alone.
            if (commit.counts().unpaired() == 0 || batch.timeline().isEmpty()) {
                splitter.addDivisible(commit.entries());
            } else {
                splitter.addDivisible(select(batch.store(), commit, false));
                splitter.addWhole(select(batch.store(), commit, true));
            }
        }
        splitter.emit();
    }

    private static RowRefList select(RowStore store, PairedCommit commit, boolean unpaired) {
        StoredChangeReader reader = new StoredChangeReader(store, ViewKind.PAIRED);
        return store.refs()
                .write(out -> commit.entries().forEach(ref -> {
                    if ((!ref.isPair() && reader.read(ref).effect() == ChangeOperation.UNPAIRED) == unpaired) {
                        out.accept(ref);
                    }
                }));
    }

    private static final class Splitter {
        private final int limit;
        private final Consumer<SubBatch> out;
        private final List<RowRefList> parts = new ArrayList<>();
        private long index;
        private long rowsLeft;
        private long rows;

        Splitter(int limit, long total, Consumer<SubBatch> out) {
            this.rowsLeft = total;
            this.limit = limit;
            this.out = out;
        }

        void addDivisible(RowRefList entries) {
            long start = 0;
            long at = 0;
            for (RowRef ref : entries) {
                int size = ref.isPair() ? 2 : 1;
                if (TailSettings.isSubBatchFull(rows, size, limit)) {
                    parts.add(entries.slice(start, at - start));
                    emit();
                    start = at;
                }
                rows += size;
                at++;
            }
            parts.add(entries.slice(start, at - start));
        }

        void addWhole(RowRefList entries) {
            if (TailSettings.isSubBatchFull(rows, entries.size(), limit)) {
                emit();
            }
            parts.add(entries);
            rows += entries.size();
        }

        void emit() {
            if (rows > 0) {
                rowsLeft -= rows;
                out.accept(new SubBatch(index++, rowsLeft == 0, rows, List.copyOf(parts)));
            }
            parts.clear();
            rows = 0;
        }
    }
}
