package app.tidemark.stream.batch;

import app.tidemark.changes.pair.EntryReader;
import app.tidemark.changes.pair.PairedBlock;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.RowStore;
import app.tidemark.model.Effect;
import app.tidemark.model.TailSettings;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;

/** A slice of a batch. The same batch and limit always give the same slices. */
public record SubBatch(long index, boolean last, long rows, List<Entries> entries) implements Iterable<Entries> {
    @Override
    public Iterator<Entries> iterator() {
        return entries.iterator();
    }

    /**
     * Splits a batch in commit order, keeping duplicates. An update's two images stay together even over the limit, and
     * so do all of a commit's unpaired images, since any two of them may be one update.
     *
     * @param limit the most rows in a slice, or {@link TailSettings#WHOLE}
     */
    public static void cut(Batch batch, int limit, Consumer<SubBatch> out) {
        if (limit == TailSettings.WHOLE) {
            if (!batch.blocks().isEmpty()) {
                List<Entries> all = batch.blocks().stream().map(Block::entries).toList();
                out.accept(new SubBatch(0, true, batch.counts().rows(), all));
            }
            return;
        }
        Splitter splitter = new Splitter(limit, batch.counts().rows(), out);
        for (PairedBlock block : batch.paired()) {
            if (block.counts().unpaired() == 0 || batch.isInOrder()) {
                splitter.addDivisible(block.entries());
            } else {
                splitter.addDivisible(select(batch.store(), block, false));
                splitter.addWhole(select(batch.store(), block, true));
            }
        }
        splitter.emit();
    }

    private static Entries select(RowStore store, PairedBlock block, boolean unpaired) {
        EntryReader reader = new EntryReader(store, ViewKind.PAIRED);
        return store.entries()
                .write(out -> block.entries().forEach(entry -> {
                    if ((!entry.isPair() && reader.read(entry).effect() == Effect.UNPAIRED) == unpaired) {
                        out.accept(entry);
                    }
                }));
    }

    private static final class Splitter {
        private final int limit;
        private final Consumer<SubBatch> out;
        private final List<Entries> parts = new ArrayList<>();
        private long index;
        private long rowsLeft;
        private long rows;

        Splitter(int limit, long total, Consumer<SubBatch> out) {
            this.rowsLeft = total;
            this.limit = limit;
            this.out = out;
        }

        void addDivisible(Entries entries) {
            long start = 0;
            long at = 0;
            for (Entry entry : entries) {
                int size = entry.isPair() ? 2 : 1;
                if (rows > 0 && rows + size > limit) {
                    parts.add(entries.slice(start, at - start));
                    emit();
                    start = at;
                }
                rows += size;
                at++;
            }
            parts.add(entries.slice(start, at - start));
        }

        void addWhole(Entries entries) {
            if (rows + entries.size() > limit) {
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
