package app.tidemark.source.cosmos;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeType;
import app.tidemark.source.EventValue;
import app.tidemark.source.SourceEvent;
import app.tidemark.tail.SourceColumn;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Turns the items of a change feed into events.
 *
 * @param keyPaths the paths of the container's partition key, such as {@code /address/city}
 */
record CosmosEventMapper(List<String> keyPaths, boolean allVersions) {
    private static final SourceColumn ID = SourceColumn.declared("id", EventValue.STRING);
    private static final SourceColumn PARTITION_KEY = SourceColumn.declared("_partition_key", EventValue.STRING);
    private static final SourceColumn LSN = SourceColumn.declared("_lsn", EventValue.BIGINT);
    private static final Set<String> SYSTEM = Set.of("id", "_rid", "_self", "_etag", "_attachments", "_ts", "_lsn");

    static final List<SourceColumn> COLUMNS = List.of(ID, PARTITION_KEY, LSN);
    static final List<String> KEY = List.of(ID.name(), PARTITION_KEY.name());

    /** An update becomes two events if the account provides the previous version. */
    List<SourceEvent> of(JsonNode item) {
        if (!allVersions) {
            return List.of(event(ChangeType.INSERT, item, item.path("_ts"), item.path("_lsn"), ""));
        }
        JsonNode metadata = item.path("metadata");
        JsonNode previous = item.path("previous");
        BiFunction<ChangeType, JsonNode, SourceEvent> event =
                (kind, image) -> event(kind, image, metadata.path("crts"), metadata.path("lsn"), metadata.toString());
        JsonNode current = item.path("current");
        String operation = metadata.path("operationType").asText();
        return switch (operation.toLowerCase(Locale.ROOT)) {
            case "create" -> List.of(event.apply(ChangeType.INSERT, current));
            case "delete" -> List.of(event.apply(ChangeType.DELETE, previous.isEmpty() ? deleted(metadata) : previous));
            case "replace" ->
                previous.isEmpty()
                        ? List.of(event.apply(ChangeType.UPDATE_POSTIMAGE, current))
                        : List.of(
                                event.apply(ChangeType.UPDATE_PREIMAGE, previous),
                                event.apply(ChangeType.UPDATE_POSTIMAGE, current));
            default -> throw ErrorCode.UNKNOWN_CHANGE_TYPE.exception(operation);
        };
    }

    /** Rebuilds a deleted item from the only things known about it: its id and its partition key. */
    private JsonNode deleted(JsonNode metadata) {
        ObjectNode item = JsonNodeFactory.instance.objectNode();
        JsonNode key = metadata.path("partitionKey");
        for (String path : keyPaths) {
            int last = path.lastIndexOf('/');
            Stream.of(key.path(path.substring(1)), key.at(path), key.path(path.substring(last + 1)))
                    .filter(value -> !value.isMissingNode())
                    .findFirst()
                    .ifPresent(value -> (last == 0 ? item : item.withObject(path.substring(0, last)))
                            .set(path.substring(last + 1), value));
        }
        return item.put("id", metadata.path("id").asText());
    }

    private SourceEvent event(ChangeType kind, JsonNode item, JsonNode seconds, JsonNode lsn, String transaction) {
        List<EventValue> cells =
                new ArrayList<>(List.of(EventValue.of(ID, item.path("id").asText())));
        EventValue.fieldsOf(item).stream()
                .filter(value -> !SYSTEM.contains(value.name()))
                .forEach(cells::add);
        String key = keyPaths.stream()
                .map(item::at)
                .map(value -> value.isMissingNode() ? "{}" : value.toString())
                .collect(joining(",", "[", "]"));
        cells.add(EventValue.of(PARTITION_KEY, key));
        cells.add(EventValue.of(LSN, lsn.isNumber() ? lsn.asLong() : null));
        return SourceEvent.at(
                seconds.isNumber() ? Instant.ofEpochSecond(seconds.asLong()) : null, kind, transaction, cells);
    }
}
