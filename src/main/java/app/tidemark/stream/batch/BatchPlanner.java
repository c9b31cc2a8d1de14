package app.tidemark.stream.batch;

import app.tidemark.log.FeedFileSizes;
import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.TailSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Splits a backlog into the same batches as Delta's stream, using only the log. */
public record BatchPlanner(Timeline timeline, LongFunction<FeedFileSizes> files, TailSettings limits) {

    /** Whether Delta's stream reads this commit correctly and continues after it. */
    public static boolean isStreamable(Commit commit) {
        return commit.isRecorded() && commit.schemaChanges().isEmpty();
    }

    public static boolean isStreamableFrom(Timeline timeline, long version) {
        // The stream reads every version under the newest protocol, and ignores deletion vectors if that lacks them.
        Predicate<Commit> keepsFeatures = commit -> timeline.table()
                .protocol()
                .readerFeatures()
                .containsAll(commit.table().protocol().readerFeatures());
        return version >= timeline.first().version()
                && timeline.commits(new VersionRange(version, Long.MAX_VALUE - 1)).stream()
                        .allMatch(commit -> isStreamable(commit) && keepsFeatures.test(commit));
    }

    /**
     * Plans up to {@code count} batches that have files. Unreadable versions are skipped.
     *
     * @param plannedEnd the end of a batch that Spark has already planned, and will run whatever the limits are now
     */
    public List<PlannedBatch> plan(DeltaOffset start, Optional<DeltaOffset> plannedEnd, int count) {
        List<PlannedBatch> batches = new ArrayList<>();
        long oldest = timeline.first().version();
        DeltaOffset at = start.snapshot() || start.version() < oldest
                ? DeltaOffset.before(Math.max(start.nextCommit(), oldest))
                : start;
        while (batches.size() < count && at.version() <= timeline.latest().version()) {
            if (!timeline.at(at.version()).isRecorded()) {
                at = DeltaOffset.before(at.version() + 1);
                continue;
            }
            PlannedBatch batch = plannedEnd.isPresent() && at.compareTo(plannedEnd.get()) < 0
                    ? between(at, plannedEnd.get())
                    : next(at);
            if (batch.files() > 0) {
                batches.add(batch);
            }
            at = batch.to();
        }
        return batches;
    }

    /** Plans the batch that starts at a recorded version. It ends before any version that is not streamable. */
    public PlannedBatch next(DeltaOffset from) {
        List<PlannedBatch.Part> parts = new ArrayList<>();
        long filesLeft = limits.maxFiles();
        long bytesLeft = limits.maxBytes();
        DeltaOffset at = from;
        while (filesLeft > 0
                && bytesLeft > 0
                && at.version() <= timeline.latest().version()
                && (at.equals(from) || isStreamable(timeline.at(at.version())))) {
            FeedFileSizes commit = files.apply(at.version());
            List<Long> sizes =
                    commit.sizes().subList((int) at.index(), commit.sizes().size());
            int taken = 0;
            long bytes = 0;
            if (commit.kind() == FeedFileSizes.Kind.DATA_FILES) {
                // The file that crosses the byte limit is still taken.
                while (taken < sizes.size() && taken < filesLeft && bytes < bytesLeft) {
                    bytes += sizes.get(taken++);
                }
                filesLeft -= taken;
            } else {
                taken = sizes.size();
                bytes = sum(sizes);
                // In a commit with deletion vectors, Delta counts its own begin and end markers as files.
                filesLeft -= taken + (commit.kind() == FeedFileSizes.Kind.DELETION_VECTORS ? 2 : 0);
                if (!parts.isEmpty() && (filesLeft < 0 || bytes > bytesLeft)) {
                    break;
                }
            }
            bytesLeft -= bytes;
            if (taken > 0) {
                parts.add(new PlannedBatch.Part(at.version(), taken, bytes, commit.kind()));
            }
            at = taken == sizes.size()
                    ? DeltaOffset.before(at.version() + 1)
                    : new DeltaOffset(at.version(), at.index() + taken, false);
        }
        return new PlannedBatch(from, at, parts);
    }

    private PlannedBatch between(DeltaOffset from, DeltaOffset to) {
        List<PlannedBatch.Part> parts = new ArrayList<>();
        for (long version = from.version();
                version <= Math.min(to.lastVersionRead(), timeline.latest().version());
                version++) {
            FeedFileSizes commit = files.apply(version);
            int first = version == from.version() ? (int) from.index() : 0;
            List<Long> all = commit.sizes();
            List<Long> sizes = all.subList(first, version == to.version() ? (int) to.index() : all.size());
            if (!sizes.isEmpty()) {
                parts.add(new PlannedBatch.Part(version, sizes.size(), sum(sizes), commit.kind()));
            }
        }
        return new PlannedBatch(from, to, parts);
    }

    private static long sum(List<Long> sizes) {
        return sizes.stream().mapToLong(Long::longValue).sum();
    }
}
