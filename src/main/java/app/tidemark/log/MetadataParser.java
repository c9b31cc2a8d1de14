package app.tidemark.log;

import app.tidemark.model.Field;
import app.tidemark.model.Protocol;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a {@link TableDefinition} from the log's {@code metaData} and {@code protocol} actions. */
final class MetadataParser {
    private static final ObjectMapper JSON = CommitActions.JSON;

    private MetadataParser() {}

    /** The table after a commit; null if it was unknown before and the commit doesn't say all of it. */
    static @Nullable TableDefinition after(@Nullable TableDefinition before, JsonNode metadata, JsonNode protocol)
            throws JsonProcessingException {
        if (metadata.isObject() && protocol.isObject()) {
            return of(metadata, protocol(protocol));
        }
        if (before == null) {
            return null;
        }
        if (metadata.isObject()) {
            return of(metadata, before.protocol());
        }
        return protocol.isObject()
                ? new TableDefinition(
                        before.id(),
                        before.schema(),
                        before.schemaJson(),
                        before.partitionColumns(),
                        before.properties(),
                        protocol(protocol))
                : before;
    }

    private static TableDefinition of(JsonNode metadata, Protocol protocol) throws JsonProcessingException {
        Map<String, String> properties = CommitInfo.texts(metadata.path("configuration"));
        String schemaJson = metadata.path("schemaString").asText("{}");
        return new TableDefinition(
                metadata.path("id").asText(),
                schema(schemaJson, properties),
                schemaJson,
                strings(metadata.path("partitionColumns")),
                properties,
                protocol);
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

    /** With each field's physical name as its id. */
    static Schema schema(String schemaJson, Map<String, String> properties) throws JsonProcessingException {
        return new Schema(fields(
                JSON.readTree(schemaJson),
                !TableDefinition.columnMapping(properties).equals("none")));
    }

    private static List<Field> fields(JsonNode struct, boolean mapped) {
        return struct.path("fields")
                .valueStream()
                .map(field -> {
                    String name = field.path("name").asText();
                    JsonNode physical = field.path("metadata").path("delta.columnMapping.physicalName");
                    return field(mapped ? physical.asText(name) : name, name, field.path("type"), mapped);
                })
                .toList();
    }

    private static Field field(String id, String name, JsonNode type, boolean mapped) {
        Function<String, Field> child = part -> field(part, part, type.path(part + "Type"), mapped);
        String kind = type.isTextual() ? type.asText() : type.path("type").asText();
        return switch (kind) {
            case "byte" -> new Field(id, name, "tinyint");
            case "short" -> new Field(id, name, "smallint");
            case "integer" -> new Field(id, name, "int");
            case "long" -> new Field(id, name, "bigint");
            case "array" -> Field.nested(id, name, kind, List.of(child.apply("element")));
            case "map" -> Field.nested(id, name, kind, List.of(child.apply("key"), child.apply("value")));
            case "struct" -> Field.nested(id, name, kind, fields(type, mapped));
            case "udt" -> field(id, name, type.path("sqlType"), mapped);
            default -> new Field(id, name, kind);
        };
    }
}
