package app.tidemark.changes.read;

import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Consecutive versions that one Spark query can read: all under one schema, and all recorded or all to be
 * reconstructed.
 */
public record ReadSplit(VersionRange versions, long bytes, boolean reconstructed) {
    public static final long MAX_BYTES = 32L << 20;
    private static final int MAX_FILES = 1_000;

    /** The splits of a range, oldest first. A version without rows is included only between versions that have rows. */
    public static List<ReadSplit> plan(Timeline timeline, VersionRange range, Predicate<Commit> wanted) {
        return plan(timeline, range, wanted, true);
    }

    /** As few splits as possible, for a cluster. */
    public static List<ReadSplit> planUnlimited(Timeline timeline, VersionRange range, Predicate<Commit> wanted) {
        return plan(timeline, range, wanted, false);
    }

    private static List<ReadSplit> plan(
            Timeline timeline, VersionRange range, Predicate<Commit> wanted, boolean limited) {
        List<ReadSplit> splits = new ArrayList<>();
        ReadSplit current = null;
        int files = 0;
        for (Commit commit : timeline.commits(range)) {
            boolean readable = commit.isReadable(true) && wanted.test(commit);
            Commit.FileSummary summary = commit.fileSummary();
            boolean alone = !commit.isSchemaReadCompatible();
            if (current != null
                    && (!readable
                            || !commit.schemaChanges().isEmpty()
                            || !commit.table()
                                    .rowIdColumn()
                                    .equals(timeline.at(current.versions.from())
                                            .table()
                                            .rowIdColumn())
                            || current.reconstructed == commit.isRecorded()
                            || (limited
                                    && (current.bytes + summary.bytes() > MAX_BYTES
                                            || files + summary.files() > MAX_FILES)))) {
                splits.add(current);
                current = null;
            }
            if (!readable || summary.files() == 0) {
                continue;
            }
            if (current == null) {
                current = new ReadSplit(VersionRange.of(commit.version()), 0, !commit.isRecorded());
                files = 0;
            }
            current = new ReadSplit(
                    current.versions.including(commit.version()),
                    current.bytes + summary.bytes(),
                    current.reconstructed);
            files += summary.files();
            if (alone) {
                splits.add(current);
                current = null;
            }
        }
        if (current != null) {
            splits.add(current);
        }
        return splits;
    }

    /** The split of just one of its commits. */
    public ReadSplit only(Commit commit) {
        return new ReadSplit(
                VersionRange.of(commit.version()), commit.fileSummary().bytes(), reconstructed);
    }

    public static long bytesOf(List<ReadSplit> splits) {
        return splits.stream().mapToLong(ReadSplit::bytes).sum();
    }
}
