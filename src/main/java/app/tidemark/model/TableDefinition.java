package app.tidemark.model;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a table is at some version, apart from its rows.
 *
 * @param id Delta's id for the table; another id at the same path is another table
 * @param schemaJson the schema as the log has it, with the physical names of nested fields
 */
public record TableDefinition(
        String id,
        Schema schema,
        String schemaJson,
        List<String> partitionColumns,
        Map<String, String> properties,
        Protocol protocol) {
    public static final String FEED_PROPERTY = "delta.enableChangeDataFeed";

    private static final String OLD_FEED_PROPERTY = "delta.enableChangeDataCapture";

    /** Writers need not record changes unless the protocol demands it, whatever the property says. */
    public boolean feedOn() {
        return protocol.supportsFeed() && hasFeedProperty();
    }

    public boolean hasFeedProperty() {
        return Boolean.parseBoolean(properties.getOrDefault(FEED_PROPERTY, properties.get(OLD_FEED_PROPERTY)));
    }

    /** none, name or id. */
    public String columnMapping() {
        return columnMapping(properties);
    }

    public static String columnMapping(Map<String, String> properties) {
        return properties.getOrDefault("delta.columnMapping.mode", "none").toLowerCase(Locale.ROOT);
    }

    public boolean hasColumnMapping() {
        return !columnMapping().equals("none");
    }

    /** Some writers leave the time zone out of such a partition's value, and they disagree on what that means. */
    public List<Field> timestampPartitions() {
        return partitionColumns.stream()
                .flatMap(name -> schema.named(name).stream())
                .filter(column -> column.type().equals("timestamp"))
                .toList();
    }

    public TableDefinition withSchema(Schema other) {
        return new TableDefinition(id, other, schemaJson, partitionColumns, properties, protocol);
    }
}
