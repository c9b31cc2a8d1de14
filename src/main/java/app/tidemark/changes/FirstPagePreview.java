package app.tidemark.changes;

import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.ListSection;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Line;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.Optional;

/**
 * The first page of a list, for the screen to show while the whole is being made. It gives up where that would take long,
 * or where later rows could change it.
 */
final class FirstPagePreview {
    static final int ROWS = 64;
    static final int FEW_COMMITS = 40;

    /** Files up to this size are read whole about as quickly as in part. */
    static final long SMALL_BYTES = 64L << 10;

    private FirstPagePreview() {}

    /** Without the counts, which only the whole commit can give. */
    static Line heading(Commit commit, boolean reconstructed) {
        return new Line.CommitHeading(commit, ChangeCounts.NONE, reconstructed, Optional.empty());
    }

    /** The start of a commit that has not been read, in the order in which it will be listed. */
    static Optional<ListSection> of(
            Commit commit, ChangeQuery query, VersionReader reader, RowStore store, Cancellation cancellation) {
        if (!commit.isRecorded() || !commit.isSchemaReadCompatible()) {
            return Optional.empty();
        }
        Optional<CommitRows> start = reader.readWithoutSpark(VersionRange.of(commit.version()), 2L * ROWS)
                .flatMap(blocks -> blocks.stream().findFirst());
        Optional<RowRefList> entries = query.view() == ViewKind.RAW
                ? start.map(CommitRows::refs)
                : start.flatMap(block -> new UpdatePairer(store, cancellation)
                        .pairFirstRows(commit, block, !query.key().isEmpty()));
        return entries.map(
                found -> ListSection.of(found.slice(0, ROWS), ChangeCounts.NONE).withHeading(heading(commit, false)));
    }
}
