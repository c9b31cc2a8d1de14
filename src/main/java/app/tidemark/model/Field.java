package app.tidemark.model;

import java.util.Set;

/**
 * A column of a table.
 *
 * @param id what stays the same when the column is renamed: its physical name
 * @param type the type as Spark SQL spells it
 */
public record Field(String id, String name, String type) {
    private static final Set<String> NUMBERS =
            Set.of("tinyint", "smallint", "int", "bigint", "float", "double", "decimal");

    /** The type without its parameters: "decimal" for decimal(10,2). */
    public String baseType() {
        return type.split("[(<]", 2)[0];
    }

    public boolean isNumber() {
        return NUMBERS.contains(baseType());
    }
}
