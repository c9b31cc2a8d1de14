package app.tidemark.changes.pair;

import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts paired changes by kind, and how often each column changed or became null. */
final class UpdateCounter {
    private final Map<Field, long[]> byColumn = new LinkedHashMap<>();
    private ChangeCounts counts = ChangeCounts.NONE;

    private UpdateCounter() {}

    static UpdateCounter of(RowStore store, Iterable<RowRef> refs, Set<String> ignored, Cancellation cancellation) {
        UpdateCounter counter = new UpdateCounter();
        StoredChangeReader reader = new StoredChangeReader(store, ViewKind.PAIRED);
        for (RowRef ref : refs) {
            cancellation.check();
            counter.add(reader.read(ref).ignoring(ignored));
        }
        return counter;
    }

    private void add(StoredChange change) {
        counts = counts.plus(change.counts());
        for (Field column : change.changed()) {
            long[] count = byColumn.computeIfAbsent(column, first -> new long[2]);
            count[0]++;
            count[1] += change.latest().get(column) == null ? 1 : 0;
        }
    }

    ChangeCounts counts() {
        return counts;
    }

    UpdateSummary summary(Pairing pairing) {
        List<UpdateSummary.ColumnSummary> columns = new ArrayList<>();
        byColumn.forEach((column, count) -> columns.add(new UpdateSummary.ColumnSummary(column, count[0], count[1])));
        return new UpdateSummary(pairing, columns);
    }
}
