package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.ExternalSorter;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ColumnPath;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Consumer;

/** Rewriting a file to change one row also removes and adds its other rows. This cancels those out of a reconstruction. */
public record RewrittenRows(RowStore store, Schema schema, Cancellation cancellation) {
    public CommitRows removeFrom(CommitRows rows) {
        if (rows.counts().inserts() == 0 || rows.counts().deletes() == 0) {
            return rows;
        }
        if (!new UpdateImages(store, rows, cancellation).haveRowIds()) {
            return withEntries(rows, net(rows, List.of()));
        }
        // A row that kept its id and changed is an update, even if another row had its new values before.
        RowRefList byId = net(rows, List.of(ColumnPath.ROW_ID)).entries();
        RowRefList single = store.refs().write(Streams.stream(byId).filter(ref -> !ref.isPair())::forEach);
        NetChangeCalculator.Result rest =
                net(new CommitRows(rows.version(), single, rows.counts(), rows.files(), true), List.of());
        try (ExternalSorter stored = new ExternalSorter(store, cancellation)) {
            Consumer<RowRef> keep = ref -> stored.add(ExternalSorter.key(ref.latest()), ref);
            rest.entries().forEach(keep);
            Streams.stream(byId).filter(RowRef::isPair).forEach(pair -> {
                keep.accept(new RowRef(pair.before(), RowRef.NONE, pair.version()));
                keep.accept(new RowRef(RowRef.NONE, pair.after(), pair.version()));
            });
            long updates = byId.size() - single.size();
            RowRefList all = store.refs().write(out -> stored.drain((order, ref) -> out.accept(ref)));
            ChangeCounts counts = rest.counts().plus(new ChangeCounts(updates, 0, 0, updates));
            return withEntries(rows, new NetChangeCalculator.Result(all, counts, 0));
        }
    }

    private NetChangeCalculator.Result net(CommitRows rows, List<Field> key) {
        return NetChangeCalculator.compute(store, List.of(rows), schema, key, cancellation);
    }

    private static CommitRows withEntries(CommitRows rows, NetChangeCalculator.Result kept) {
        return new CommitRows(rows.version(), kept.entries(), kept.counts(), rows.files(), true);
    }
}
