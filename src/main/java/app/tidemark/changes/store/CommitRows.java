package app.tidemark.changes.store;

import app.tidemark.model.ChangeCounter;
import app.tidemark.model.ChangeCounts;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rows of one version, in a fixed order.
 *
 * @param files the Parquet files that the rows came from
 */
public record CommitRows(
        long version, RowRefList refs, ChangeCounts counts, List<String> files, boolean reconstructed) {
    /** Those of its rows that pass a test. */
    public CommitRows filter(RowStore store, Predicate<StoredRow> test) {
        RowStore.Cursor cursor = store.cursor();
        ChangeCounter counter = new ChangeCounter();
        RowRefList kept = store.refs()
                .write(out -> refs.forEach(ref -> {
                    StoredRow row = cursor.at(ref.latest());
                    if (test.test(row)) {
                        counter.add(row.kind());
                        out.accept(ref);
                    }
                }));
        return new CommitRows(version, kept, counter.counts(), files, reconstructed);
    }

    public Stream<StoredRow> stream(RowStore store) {
        RowStore.Cursor cursor = store.cursor();
        return Streams.stream(refs).map(ref -> cursor.at(ref.latest()));
    }
}
