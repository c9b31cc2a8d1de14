package app.tidemark.changes;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.condition.ScanFilter;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.VersionRange;
import app.tidemark.text.Quantities;
import java.util.List;
import java.util.function.Consumer;

/** Checks the size of a read, and runs its splits while it reports their progress. */
record SplitRunner(VersionReader reader, VersionRange range, RangeLoader.Listener listener) {
    /** The limit on the size of the Parquet data that one read opens. Its rows take several times that on disk. */
    static final long MAX_BYTES = 20L << 30;
    /** A read of more than this keeps the user waiting. */
    static final long LONG_READ_BYTES = 256L << 20;

    /** Refuses a read that is too large even after pruning, and announces a long one. */
    void requireWithinLimit(List<ReadSplit> splits, ScanFilter filter) {
        requireWithinLimit(sizeOf(splits, filter), ErrorCode.RANGE_TOO_LARGE, range);
    }

    /** The same for a commit that must be read whole, despite a condition, to pair the rows that match. */
    void requireCommitWithinLimit(ReadSplit commit) {
        requireWithinLimit(commit.bytes(), ErrorCode.COMMIT_TOO_LARGE_TO_PAIR, commit.versions());
    }

    private void requireWithinLimit(long bytes, ErrorCode refusal, VersionRange versions) {
        if (bytes > MAX_BYTES) {
            throw refusal.exception(
                    versions.inWords(), Quantities.formatBytes(bytes), Quantities.formatBytes(MAX_BYTES));
        }
        announce(bytes);
    }

    /** Tells the listener the size of a long read that has no limit. */
    void announce(List<ReadSplit> splits, ScanFilter filter) {
        announce(sizeOf(splits, filter));
    }

    private void announce(long bytes) {
        if (bytes > LONG_READ_BYTES) {
            listener.onLongRead(bytes);
        }
    }

    /** Prunes no further than it must, since each step costs more than the one before. */
    private long sizeOf(List<ReadSplit> splits, ScanFilter filter) {
        long negligible = listener.equals(RangeLoader.Listener.NONE) ? MAX_BYTES : LONG_READ_BYTES;
        long bytes = ReadSplit.bytesOf(splits);
        for (boolean byFooters : List.of(false, true)) {
            if (bytes > negligible && !filter.equals(ScanFilter.NONE)) {
                bytes = splits.stream()
                        .mapToLong(split -> reader.bytesToRead(split, filter, byFooters))
                        .sum();
            }
        }
        return bytes;
    }

    /**
     * Reads the splits, newest first.
     *
     * @param between run after each split but the last
     */
    void run(List<ReadSplit> splits, Consumer<ReadSplit> read, Runnable between) {
        long total = ReadSplit.bytesOf(splits);
        long done = 0;
        for (int i = splits.size() - 1; i >= 0; i--) {
            read.accept(splits.get(i));
            done += splits.get(i).bytes();
            listener.onProgress((double) done / Math.max(1, total));
            if (i > 0) {
                between.run();
            }
        }
    }
}
