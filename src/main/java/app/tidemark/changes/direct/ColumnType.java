package app.tidemark.changes.direct;

import app.tidemark.model.TableDefinition;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A type in a Delta table's schema, with the names that its fields have in the files.
 *
 * @param name as the log spells it, without a decimal's digits
 * @param parts a struct's fields, an array's element, or a map's key and value
 */
record ColumnType(String name, int precision, int scale, List<Part> parts) {
    static final int LONG_DIGITS = 18;

    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), ?(\\d+)\\)");
    private static final ObjectMapper JSON = new ObjectMapper();

    /** @param id Parquet's field id, or -1 where fields go by name */
    record Part(String name, String physicalName, int id, ColumnType type) {}

    static ColumnType of(TableDefinition table) throws IOException {
        return of(JSON.readTree(table.schemaJson()), table.columnMapping());
    }

    private static ColumnType of(JsonNode type, String mapping) {
        Matcher decimal = DECIMAL.matcher(type.asText());
        if (decimal.matches()) {
            return new ColumnType(
                    "decimal", Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)), List.of());
        }
        Function<String, Part> inner = name -> new Part(name, name, -1, of(type.path(name), mapping));
        String name = type.isTextual() ? type.asText() : type.path("type").asText();
        return new ColumnType(
                name,
                0,
                0,
                switch (name) {
                    case "array" -> List.of(inner.apply("elementType"));
                    case "map" -> List.of(inner.apply("keyType"), inner.apply("valueType"));
                    default ->
                        type.path("fields")
                                .valueStream()
                                .map(field -> field(field, mapping))
                                .toList();
                });
    }

    private static Part field(JsonNode field, String mapping) {
        String name = field.path("name").asText();
        JsonNode metadata = field.path("metadata");
        // Spark pads CHAR columns, fills in defaults and compares by collation.
        if (metadata.path("__CHAR_VARCHAR_TYPE_STRING").asText().matches(".*\\bchar\\(.*")
                || metadata.has("EXISTS_DEFAULT")
                || metadata.has("__COLLATIONS")) {
            throw new UnsupportedReadException("the column " + name);
        }
        return new Part(
                name,
                mapping.equals("none")
                        ? name
                        : metadata.required("delta.columnMapping.physicalName").asText(),
                mapping.equals("id")
                        ? metadata.required("delta.columnMapping.id").asInt()
                        : -1,
                of(field.path("type"), mapping));
    }

    /** The bytes that a value takes in one of Spark's arrays. */
    int width() {
        return switch (name) {
            case "boolean", "byte" -> 1;
            case "short" -> 2;
            case "integer", "float", "date" -> 4;
            default -> 8;
        };
    }

    boolean hasTimes() {
        return name.equals("date")
                || name.equals("timestamp")
                || parts.stream().anyMatch(part -> part.type().hasTimes());
    }

    /** Built by hand, since Spark's parsers take a long time to load. */
    DataType inSpark() {
        return switch (name) {
            case "boolean" -> DataTypes.BooleanType;
            case "byte" -> DataTypes.ByteType;
            case "short" -> DataTypes.ShortType;
            case "integer" -> DataTypes.IntegerType;
            case "long" -> DataTypes.LongType;
            case "float" -> DataTypes.FloatType;
            case "double" -> DataTypes.DoubleType;
            case "decimal" -> DataTypes.createDecimalType(precision, scale);
            case "string" -> DataTypes.StringType;
            case "binary" -> DataTypes.BinaryType;
            case "date" -> DataTypes.DateType;
            case "timestamp" -> DataTypes.TimestampType;
            case "timestamp_ntz" -> DataTypes.TimestampNTZType;
            case "array" -> DataTypes.createArrayType(parts.get(0).type().inSpark());
            case "map" ->
                DataTypes.createMapType(
                        parts.get(0).type().inSpark(), parts.get(1).type().inSpark());
            case "struct" ->
                new StructType(parts.stream()
                        .map(part -> DataTypes.createStructField(
                                part.name(), part.type().inSpark(), true))
                        .toArray(StructField[]::new));
            default -> throw new UnsupportedReadException("the type " + name);
        };
    }
}
