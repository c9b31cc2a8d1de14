package app.tidemark.changes;

import app.tidemark.changes.pair.Pairer;
import app.tidemark.changes.read.SpanReader;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.Section;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.Commit;
import app.tidemark.model.Line;
import app.tidemark.model.Query;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.Optional;

/**
 * The first page of a list, for the screen to show while the whole is being made. It gives up where that would take long,
 * or where later rows could change it.
 */
final class Glimpse {
    static final int ROWS = 64;
    static final int FEW_COMMITS = 40;

    /** Files up to this size are read whole about as quickly as in part. */
    static final long SMALL_BYTES = 64L << 10;

    private Glimpse() {}

    /** Without the counts, which only the whole commit can give. */
    static Line heading(Commit commit, boolean reconstructed) {
        return new Line.CommitHeading(commit, ChangeCounts.NONE, reconstructed, Optional.empty());
    }

    /** The start of a commit that has not been read, in the order in which it will be listed. */
    static Optional<Section> of(
            Commit commit, Query query, SpanReader reader, RowStore store, Cancellation cancellation) {
        if (!commit.isRecorded() || !commit.keepsOldFilesReadable()) {
            return Optional.empty();
        }
        Optional<Block> start = reader.readWithoutSpark(VersionRange.of(commit.version()), 2L * ROWS)
                .flatMap(blocks -> blocks.stream().findFirst());
        Optional<Entries> entries = query.view() == ViewKind.RAW
                ? start.map(Block::entries)
                : start.flatMap(block -> new Pairer(store, cancellation)
                        .pairStart(commit, block, !query.key().isEmpty()));
        return entries.map(
                found -> Section.of(found.slice(0, ROWS), ChangeCounts.NONE).under(heading(commit, false)));
    }
}
