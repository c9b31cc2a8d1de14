package app.tidemark.stream.batch;

import app.tidemark.changes.read.Span;
import app.tidemark.changes.read.SpanReader;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.RowStore;
import app.tidemark.engine.Engine;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.FileChoice;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.ArrayList;
import java.util.List;

/** Reads the rows between two offsets of a stream, each under the schema and protocol of its own version. */
public record OffsetReader(Engine engine, Timeline timeline, RowStore store, Cancellation cancellation) {

    public List<Block> read(FeedOffset from, FeedOffset to) {
        List<Block> blocks = new ArrayList<>();
        SpanReader reader = new SpanReader(engine, timeline, store, cancellation);
        if (from.snapshot()) {
            blocks.addAll(
                    reader.readSnapshot(from.version(), from.index(), to.snapshot() ? to.index() : Long.MAX_VALUE));
        }
        if (from.nextCommit() <= to.lastTouched()) {
            VersionRange versions = new VersionRange(from.nextCommit(), to.lastTouched());
            if (!timeline.gaps(versions, false).isEmpty()) {
                throw Problem.of("problem.table.changed", timeline.location());
            }
            FileChoice within = (version, index) -> {
                FeedOffset file = new FeedOffset(version, index, false);
                return from.compareTo(file) <= 0 && file.compareTo(to) < 0;
            };
            for (Span span : Span.plan(timeline, versions, Commit::isRecorded)) {
                blocks.addAll(reader.read(span, within, SpanReader.Narrowing.NONE));
            }
        }
        return blocks;
    }
}
