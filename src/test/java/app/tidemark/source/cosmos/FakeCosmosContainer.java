package app.tidemark.source.cosmos;

import app.tidemark.source.SourceJson;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A container's items and partitions, as the change feed's REST documentation describes them. */
public final class FakeCosmosContainer {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<Range> ranges = new ArrayList<>(List.of(new Range("0", 0, 255, List.of())));
    private final List<Written> log = new ArrayList<>();
    private long lsn = 1;
    private long keptFrom;
    private int rangesMade = 1;

    private record Range(String id, int from, int until, List<String> parents) {}

    private record Written(long lsn, Instant time, String operation, ObjectNode item) {
        int hash() {
            return Math.floorMod(item.path("shop").asText().hashCode() * 97, 255);
        }

        boolean isOf(JsonNode other) {
            return item.path("id").equals(other.path("id")) && item.path("shop").equals(other.path("shop"));
        }
    }

    /** A status, the ETag that goes with it, and any items. */
    record Page(int status, long etag, List<Object> items) {}

    /** One transaction. The partition key is {@code /shop}. */
    public void upsert(String... items) {
        write(Instant.now(), false, items);
    }

    synchronized void write(Instant time, boolean delete, String... items) {
        lsn++;
        for (String text : items) {
            ObjectNode item = SourceJson.read(text, ObjectNode.class);
            boolean exists = latest().stream().anyMatch(earlier -> earlier.isOf(item));
            log.add(new Written(lsn, time, delete ? "delete" : exists ? "replace" : "create", item));
        }
    }

    private List<Written> latest() {
        List<Written> latest = new ArrayList<>();
        for (Written next : log) {
            latest.removeIf(earlier -> earlier.isOf(next.item()));
            latest.add(next);
        }
        latest.removeIf(last -> last.operation().equals("delete"));
        return latest;
    }

    /** Splits every partition in two. */
    synchronized void split() {
        for (Range old : List.copyOf(ranges)) {
            List<String> parents =
                    Stream.concat(old.parents().stream(), Stream.of(old.id())).toList();
            int middle = (old.from() + old.until()) / 2;
            ranges.remove(old);
            ranges.add(new Range(Integer.toString(rangesMade++), old.from(), middle, parents));
            ranges.add(new Range(Integer.toString(rangesMade++), middle, old.until(), parents));
        }
    }

    /** Expires all changes so far from the retention window of the all-versions mode. */
    synchronized void expire() {
        keptFrom = lsn;
    }

    synchronized Page ranges(String etag) {
        IntFunction<String> bound = hash -> hash == 0 ? "" : "%02X".formatted(hash);
        return etag.equals("\"" + rangesMade + "\"")
                ? new Page(304, rangesMade, List.of())
                : new Page(
                        200,
                        rangesMade,
                        ranges.stream()
                                .<Object>map(range -> Map.of(
                                        "id",
                                        range.id(),
                                        "minInclusive",
                                        bound.apply(range.from()),
                                        "maxExclusive",
                                        bound.apply(range.until()),
                                        "parents",
                                        range.parents(),
                                        "status",
                                        "online"))
                                .toList());
    }

    /** @param etag "" from the beginning or a time, and "*" from now */
    synchronized Page changes(String rangeId, String etag, Instant since, int most, boolean allVersions) {
        Optional<Range> range =
                ranges.stream().filter(each -> each.id().equals(rangeId)).findFirst();
        long after = etag.equals("*") ? lsn : etag.isEmpty() ? 0 : Long.parseLong(etag.replace("\"", ""));
        if (range.isEmpty() || (allVersions && (etag.isEmpty() || after < keptFrom))) {
            return new Page(range.isEmpty() ? 410 : 400, 0, List.of());
        }
        List<Written> waiting = (allVersions ? log : latest())
                .stream()
                        .filter(each -> each.lsn() > after
                                && !each.time().isBefore(since)
                                && each.hash() >= range.get().from()
                                && each.hash() < range.get().until())
                        .toList();
        if (waiting.isEmpty()) {
            return new Page(304, lsn, List.of());
        }
        long through = waiting.get(Math.min(most, waiting.size()) - 1).lsn();
        return new Page(
                200,
                through,
                waiting.stream()
                        .filter(each -> each.lsn() <= through)
                        .map(each -> wire(each, allVersions))
                        .toList());
    }

    private static Object wire(Written change, boolean allVersions) {
        ObjectNode item = change.item()
                .deepCopy()
                .put("_rid", "x")
                .put("_etag", "\"e\"")
                .put("_self", "x")
                .put("_attachments", "attachments/")
                .put("_ts", change.time().getEpochSecond());
        if (!allVersions) {
            return item.put("_lsn", change.lsn());
        }
        ObjectNode about = JSON.createObjectNode()
                .put("operationType", change.operation())
                .put("lsn", change.lsn())
                .put("crts", change.time().getEpochSecond());
        if (!change.operation().equals("delete")) {
            return Map.of("current", item, "metadata", about);
        }
        about.put("id", item.path("id").asText()).putObject("partitionKey").set("shop", item.path("shop"));
        return Map.of("metadata", about);
    }
}
