package app.tidemark.log;

import app.tidemark.model.Protocol;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Builds a {@link TableDefinition} from the log's {@code metaData} and {@code protocol} actions. */
final class MetadataParser {

    private MetadataParser() {}

    /** The table after a commit; null if it was unknown before and the commit doesn't say all of it. */
    static @Nullable TableDefinition after(@Nullable TableDefinition before, JsonNode metadata, JsonNode protocol)
            throws JsonProcessingException {
        Protocol now = protocol.isObject() ? protocol(protocol) : before == null ? null : before.protocol();
        if (now != null && metadata.isObject()) {
            return of(metadata, now);
        }
        return before != null && protocol.isObject() ? before.withProtocol(protocol(protocol)) : before;
    }

    private static TableDefinition of(JsonNode metadata, Protocol protocol) throws JsonProcessingException {
        return of(
                metadata.path("id").asText(),
                metadata.path("schemaString").asText("{}"),
                strings(metadata.path("partitionColumns")),
                CommitInfo.texts(metadata.path("configuration")),
                protocol);
    }

    /** Each field gets its physical name as its id. */
    static TableDefinition of(
            String id,
            String schemaJson,
            List<String> partitionColumns,
            Map<String, String> properties,
            Protocol protocol)
            throws JsonProcessingException {
        SchemaParser parser = new SchemaParser(TableDefinition.columnMapping(properties));
        Schema schema = new Schema(parser.fields(CommitActions.JSON.readTree(schemaJson)));
        return new TableDefinition(id, schema, schemaJson, parser.needsSpark(), partitionColumns, properties, protocol);
    }

    private static Protocol protocol(JsonNode json) {
        return new Protocol(
                json.path("minReaderVersion").asInt(),
                json.path("minWriterVersion").asInt(),
                new TreeSet<>(strings(json.path("readerFeatures"))),
                new TreeSet<>(strings(json.path("writerFeatures"))));
    }

    private static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
