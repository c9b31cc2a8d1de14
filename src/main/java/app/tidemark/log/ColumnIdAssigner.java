package app.tidemark.log;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Gives each column and nested field one id for its whole life. Its physical name serves until column mapping is removed, which
 * sets every physical name to the logical one, and so may give it the physical name that another had before.
 */
final class ColumnIdAssigner {
    private final Map<String, Schema> byDefinition = new HashMap<>();
    private final Set<String> used = new HashSet<>();
    private Schema first = Schema.EMPTY;
    private Schema last = Schema.EMPTY;
    private boolean mapped;
    private boolean everUnmapped;

    /**
     * Assigns the ids of a definition. Call it with each definition that the log sets, oldest first.
     *
     * @param table with physical names as its ids
     */
    TableDefinition assign(TableDefinition table, long version, boolean restore) {
        String definition = table.columnMapping() + table.schemaJson();
        Schema result = table.schema();
        boolean unmaps = mapped && !table.hasColumnMapping() && !restore;
        everUnmapped |= unmaps;
        if (everUnmapped && restore && byDefinition.containsKey(definition)) {
            result = requireNonNull(byDefinition.get(definition));
        } else if (everUnmapped) {
            // A RESTORE of an unknown definition goes back to before the log's start, so the oldest one is nearest to
            // it.
            Schema nearest = restore ? first : last;
            result = new Schema(carryOver(
                    result.fields(), nearest.fields(), unmaps ? Field::name : Field::physicalName, "", version));
        }
        if (byDefinition.isEmpty()) {
            first = result;
        }
        byDefinition.put(definition, result);
        markUsed(result.fields(), "");
        last = result;
        mapped = table.hasColumnMapping();
        return table.withSchema(result);
    }

    /** @param matchKey the property that matches a field with the same field at the previous version */
    private List<Field> carryOver(
            List<Field> fields, List<Field> before, Function<Field, String> matchKey, String parent, long version) {
        Map<String, Field> earlier =
                before.stream().collect(Collectors.toMap(matchKey, field -> field, (first, second) -> first));
        return fields.stream()
                .map(field -> {
                    Field known = earlier.get(matchKey.apply(field));
                    if (known == null) {
                        return used.contains(parent + field.id()) ? field.withId(field.id() + "@" + version) : field;
                    }
                    Field same = field.withId(known.id());
                    return known.nestsLike(field)
                            ? same.withChildren(carryOver(
                                    field.children(), known.children(), matchKey, parent + known.id() + "\n", version))
                            : same;
                })
                .toList();
    }

    private void markUsed(List<Field> fields, String parent) {
        for (Field field : fields) {
            used.add(parent + field.id());
            markUsed(field.children(), parent + field.id() + "\n");
        }
    }
}
