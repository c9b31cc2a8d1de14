package app.tidemark.stream.batch;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.scan.ScanRequest;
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
import java.util.Optional;

/** Reads the rows between two offsets of a stream, each under the schema and protocol of its own version. */
public record OffsetRangeReader(SparkEngine engine, Timeline timeline, RowStore store, Cancellation cancellation) {

    public List<CommitRows> read(DeltaOffset from, DeltaOffset to) {
        List<CommitRows> commits = new ArrayList<>();
        VersionReader reader = new VersionReader(engine, timeline, store, cancellation);
        if (from.snapshot()) {
            commits.addAll(reader.readSnapshot(from.version(), from.index(), snapshotEnd(to)));
        }
        recordedVersions(from, to).stream()
                .flatMap(versions -> ReadSplit.plan(timeline, versions, Commit::isRecorded).stream())
                .forEach(split -> commits.addAll(reader.read(split, between(from, to), ScanFilter.NONE)));
        return commits;
    }

    /** The scans that give the same rows as {@link #read}, in the same order. */
    public List<ScanRequest> requests(DeltaOffset from, DeltaOffset to) {
        List<ScanRequest> requests = new ArrayList<>();
        VersionReader reader = new VersionReader(engine, timeline, store, cancellation);
        if (from.snapshot()) {
            requests.add(reader.snapshotRequest(from.version(), from.index(), snapshotEnd(to)));
        }
        recordedVersions(from, to).stream()
                .flatMap(versions -> ReadSplit.planUnlimited(timeline, versions, Commit::isRecorded).stream())
                .forEach(split -> requests.addAll(
                        reader.requests(split, between(from, to), ScanFilter.NONE, ScanRequest.ALL_COLUMNS)));
        return requests.stream().filter(request -> !request.files().isEmpty()).toList();
    }

    private static long snapshotEnd(DeltaOffset to) {
        return to.snapshot() ? to.index() : Long.MAX_VALUE;
    }

    private Optional<VersionRange> recordedVersions(DeltaOffset from, DeltaOffset to) {
        if (from.nextCommit() > to.lastVersionRead()) {
            return Optional.empty();
        }
        VersionRange versions = new VersionRange(from.nextCommit(), to.lastVersionRead());
        if (!timeline.gaps(versions, false).isEmpty()) {
            throw ErrorCode.TABLE_CHANGED.exception(timeline.location());
        }
        return Optional.of(versions);
    }

    private static FileFilter between(DeltaOffset from, DeltaOffset to) {
        return (version, index) -> {
            DeltaOffset file = new DeltaOffset(version, index, false);
            return from.compareTo(file) <= 0 && file.compareTo(to) < 0;
        };
    }
}
