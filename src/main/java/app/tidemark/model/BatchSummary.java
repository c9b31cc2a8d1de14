package app.tidemark.model;

import java.time.Duration;
import java.util.List;

/**
 * One micro-batch of a tail.
 *
 * @param files the names of the files that gave it rows
 * @param streamed false where Delta's stream can't go, and the same files were read as a batch query
 * @param lag how far the tail was behind the table once this batch was done
 */
public record BatchSummary(
        long id,
        FeedOffset from,
        FeedOffset to,
        List<String> files,
        ChangeCounts counts,
        Duration took,
        Duration trigger,
        SubBatches subBatches,
        boolean streamed,
        Lag lag) {

    /**
     * @param limit the most rows in one, or 0 if the batch was not split
     * @param firstSizes the rows in each of the first few
     * @param choice why {@code auto} chose that limit, or ""
     */
    public record SubBatches(int limit, long count, List<Long> firstSizes, String choice) {}

    public VersionRange versions() {
        return new VersionRange(from.version(), Math.max(from.version(), to.lastTouched()));
    }

    public String inWords() {
        String words = Text.of(
                "batch.summary",
                from.snapshot()
                        ? Text.of("batch.snapshot", versions().brief())
                        : versions().brief(),
                files.size(),
                counts.changes(),
                Quantities.inWords(took));
        return subBatches.limit() == 0 ? words : Text.of("batch.split", words, subBatches.count());
    }
}
