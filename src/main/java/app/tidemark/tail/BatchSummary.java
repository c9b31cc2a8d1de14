package app.tidemark.tail;

import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.VersionRange;
import app.tidemark.text.Quantities;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One micro-batch of a tail.
 *
 * @param files the names of the files that gave it rows
 * @param streamed false if Delta's stream could not read these files, and a batch query read them instead
 * @param lag how far the tail was behind once this batch was done
 */
public record BatchSummary(
        long id,
        Offset from,
        Offset to,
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

    /** Empty for a source other than Delta. */
    public Optional<VersionRange> versions() {
        return from instanceof DeltaOffset first && to instanceof DeltaOffset last
                ? Optional.of(new VersionRange(first.version(), Math.max(first.version(), last.lastVersionRead())))
                : Optional.empty();
    }

    public String inWords() {
        String range = versions().map(VersionRange::brief).orElse("");
        String time = Quantities.formatDuration(took);
        String source =
                from instanceof DeltaOffset first && first.snapshot() ? Text.of("batch.snapshot", range) : range;
        String text = to instanceof SourceOffset end
                ? Text.of("batch.ofSource", Text.of(end.kind() + ".unit.counted", counts.rows()), time, end.inWords())
                : Text.of("batch.summary", source, files.size(), counts.changes(), time);
        return subBatches.limit() == 0 ? text : Text.of("batch.split", text, subBatches.count());
    }
}
