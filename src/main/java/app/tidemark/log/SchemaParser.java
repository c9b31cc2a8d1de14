package app.tidemark.log;

import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;

/** Reads the {@code schemaString} of one {@code metaData} action into {@link Field}s. */
final class SchemaParser {
    private final String columnMapping;
    private boolean needsSpark;

    SchemaParser(String columnMapping) {
        this.columnMapping = columnMapping;
    }

    /** See {@link TableDefinition#needsSpark}. It covers the fields that have been read so far. */
    boolean needsSpark() {
        return needsSpark;
    }

    List<Field> fields(JsonNode struct) {
        return struct.path("fields").valueStream().map(this::field).toList();
    }

    private Field field(JsonNode field) {
        String name = field.path("name").asText();
        JsonNode metadata = field.path("metadata");
        JsonNode physical = metadata.path("delta.columnMapping.physicalName");
        JsonNode id = metadata.path("delta.columnMapping.id");
        boolean mapped = !columnMapping.equals("none");
        boolean byId = columnMapping.equals("id");
        needsSpark |= metadata.path("__CHAR_VARCHAR_TYPE_STRING").asText().matches(".*\\bchar\\(.*")
                || metadata.has("EXISTS_DEFAULT")
                || metadata.has("__COLLATIONS")
                // Spark reports a mapped field that lacks its mapping.
                || (mapped && physical.isMissingNode())
                || (byId && id.isMissingNode());
        String physicalName = mapped ? physical.asText(name) : name;
        int parquetId = byId ? id.asInt(Field.NO_PARQUET_ID) : Field.NO_PARQUET_ID;
        return new Field(physicalName, name, physicalName, parquetId, type(field.path("type")));
    }

    private ColumnType type(JsonNode type) {
        Function<String, Field> child = part -> new Field(part, type(type.path(part + "Type")));
        String name = type.isTextual() ? type.asText() : type.path("type").asText();
        needsSpark |= name.equals("udt");
        return switch (name) {
            case "array" -> ColumnType.nested(ColumnType.Kind.ARRAY, List.of(child.apply("element")));
            case "map" -> ColumnType.nested(ColumnType.Kind.MAP, List.of(child.apply("key"), child.apply("value")));
            case "struct" -> ColumnType.nested(ColumnType.Kind.STRUCT, fields(type));
            case "udt" -> type(type.path("sqlType"));
            default -> ColumnType.of(name);
        };
    }
}
