package app.tidemark.changes.read;

import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Neighbouring versions that one Spark query can read: all under one schema, and all recorded or all to be
 * reconstructed.
 */
public record ReadSplit(VersionRange versions, long bytes, boolean reconstructed) {
    private static final long MAX_BYTES = 32L << 20;
    private static final int MAX_FILES = 1_000;

    /** The spans of a range, oldest first. Versions that have no rows to give are in none, unless in the middle. */
    public static List<ReadSplit> plan(Timeline timeline, VersionRange range, Predicate<Commit> wanted) {
        List<ReadSplit> spans = new ArrayList<>();
        ReadSplit open = null;
        int files = 0;
        for (Commit commit : timeline.commits(range)) {
            boolean readable = commit.isReadable(true) && wanted.test(commit);
            Commit.FileSummary footprint = commit.fileSummary();
            boolean alone = !commit.isSchemaReadCompatible();
            if (open != null
                    && (!readable
                            || !commit.schemaChanges().isEmpty()
                            || open.reconstructed == commit.isRecorded()
                            || open.bytes + footprint.bytes() > MAX_BYTES
                            || files + footprint.files() > MAX_FILES)) {
                spans.add(open);
                open = null;
            }
            if (!readable || footprint.files() == 0) {
                continue;
            }
            if (open == null) {
                open = new ReadSplit(VersionRange.of(commit.version()), 0, !commit.isRecorded());
                files = 0;
            }
            open = new ReadSplit(
                    open.versions.including(commit.version()), open.bytes + footprint.bytes(), open.reconstructed);
            files += footprint.files();
            if (alone) {
                spans.add(open);
                open = null;
            }
        }
        if (open != null) {
            spans.add(open);
        }
        return spans;
    }
}
