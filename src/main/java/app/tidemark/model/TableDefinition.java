package app.tidemark.model;

import java.util.List;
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

    public boolean feedOn() {
        return feedOn(properties);
    }

    public static boolean feedOn(Map<String, String> properties) {
        return Boolean.parseBoolean(properties.getOrDefault(FEED_PROPERTY, properties.get(OLD_FEED_PROPERTY)));
    }

    /** Whether the same reading of the files serves both. */
    public boolean hasLayoutOf(TableDefinition other) {
        return schema.equals(other.schema) && partitionColumns.equals(other.partitionColumns);
    }
}
