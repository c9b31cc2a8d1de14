package app.tidemark.stream.batch;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ScanFilter;
import app.tidemark.engine.SparkEngine;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.Commit;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.tail.DeltaOffset;
import java.util.ArrayList;
import java.util.List;

/** Reads the rows between two offsets of a stream, each under the schema and protocol of its own version. */
public record OffsetRangeReader(SparkEngine engine, Timeline timeline, RowStore store, Cancellation cancellation) {

    public List<CommitRows> read(DeltaOffset from, DeltaOffset to) {
        List<CommitRows> commits = new ArrayList<>();
        VersionReader reader = new VersionReader(engine, timeline, store, cancellation);
        if (from.snapshot()) {
            commits.addAll(
                    reader.readSnapshot(from.version(), from.index(), to.snapshot() ? to.index() : Long.MAX_VALUE));
        }
        if (from.nextCommit() <= to.lastVersionRead()) {
            VersionRange versions = new VersionRange(from.nextCommit(), to.lastVersionRead());
            if (!timeline.gaps(versions, false).isEmpty()) {
                throw ErrorCode.TABLE_CHANGED.exception(timeline.location());
            }
            FileFilter within = (version, index) -> {
                DeltaOffset file = new DeltaOffset(version, index, false);
                return from.compareTo(file) <= 0 && file.compareTo(to) < 0;
            };
            for (ReadSplit split : ReadSplit.plan(timeline, versions, Commit::isRecorded)) {
                commits.addAll(reader.read(split, within, ScanFilter.NONE));
            }
        }
        return commits;
    }
}
