package app.tidemark.stream.checkpoint;

import app.tidemark.i18n.Text;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.TableRef;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Lag;
import app.tidemark.text.Quantities;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A stream's progress according to its checkpoint, and anything that would stop it.
 *
 * @param committed the last finished batch
 * @param inFlight a batch that was planned but not finished, and will run again on a restart
 * @param position the offset from which the stream resumes, if that is known
 * @param blockers what would stop the stream, in the order in which it would reach them
 */
public record CheckpointReport(
        TableRef table,
        String streamTableId,
        Optional<BatchEnd> committed,
        Optional<BatchEnd> inFlight,
        Optional<DeltaOffset> position,
        Optional<Lag> lag,
        long latestVersion,
        List<Blocker> blockers) {

    public record BatchEnd(long id, DeltaOffset end) {}

    /** @param kind one of replaced, log_cleaned, vacuumed, feed_off and schema_change */
    public record Blocker(String kind, Optional<VersionRange> versions, String cause, String remedy) {}

    /** Labels and values for display. */
    public Map<String, String> facts() {
        Function<Optional<BatchEnd>, String> batch = end ->
                end.map(b -> Text.of("doctor.batch", b.id(), b.end().inWords())).orElse(Text.of("doctor.none"));
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(Text.of("doctor.table"), Text.of("doctor.table.value", table, latestVersion));
        facts.put(Text.of("doctor.tableId"), streamTableId);
        facts.put(Text.of("doctor.committed"), batch.apply(committed));
        facts.put(Text.of("doctor.inFlight"), batch.apply(inFlight));
        Optional<String> behind =
                lag.map(l -> Text.of("doctor.behind.value", l.count(), Quantities.formatRoughDuration(l.time())));
        facts.put(Text.of("doctor.behind"), behind.orElse(Text.of("doctor.unknown")));
        return facts;
    }
}
