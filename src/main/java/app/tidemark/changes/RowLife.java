package app.tidemark.changes;

import app.tidemark.changes.pair.RowComparison;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.RowKey;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueFormatter;
import app.tidemark.model.ViewKind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every change in which either image has one key. Unlike a {@link RowHistory}, it is an ordinary paired list.
 *
 * @param retyped the ids of the key columns whose older values must be cast
 */
public record RowLife(RowKey key, Set<String> retyped) {
    /** @param selection the versions to search, in some of which a key column may have had another type */
    public static RowLife in(RangeLoader.Selection selection, RowKey key) {
        Set<Schema> schemas = selection.timeline().commits(selection.range()).stream()
                .filter(commit -> commit.definition() != null)
                .map(commit -> commit.table().schema())
                .collect(Collectors.toSet());
        Set<String> retyped = key.columns().stream()
                .filter(column -> schemas.stream()
                        .flatMap(schema -> schema.withId(column.id()).stream())
                        .anyMatch(own -> !own.is(column.type().kind())
                                && !(own.type().isNumber() && column.type().isNumber())))
                .map(Field::id)
                .collect(Collectors.toSet());
        return new RowLife(key, retyped);
    }

    /** @param userKey the ids of the key that the user chose for the table, or none */
    public ChangeQuery query(List<String> userKey, ChangeFilter filter, boolean newestFirst) {
        return new ChangeQuery(
                ViewKind.PAIRED,
                userKey,
                filter.cleared().withWhere(condition()),
                Optional.empty(),
                newestFirst,
                new Schema(key.columns()).ids(),
                false);
    }

    private String condition() {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < key.columns().size(); i++) {
            Field column = key.columns().get(i);
            String name = SqlQuoting.identifier(column.name());
            String cell = retyped.contains(column.id()) ? "try_cast(" + name + " AS " + column.type() + ")" : name;
            parts.add(SqlQuoting.equality(cell, key.values().get(i))
                    .orElseThrow(() -> ErrorCode.ROW_KEY_TYPE.exception(column.name(), column.type())));
        }
        return String.join(" AND ", parts);
    }

    /** A warning if its list shows that several rows had the key at one time. */
    public Optional<String> duplicateWarning(ChangeList list, Cancellation cancellation) {
        NavigableMap<Long, long[]> removedAndAdded = new TreeMap<>();
        list.forEachRow(cancellation, change -> {
            long[] counts = removedAndAdded.computeIfAbsent(change.version(), first -> new long[2]);
            counts[0] += hasKey(change.before()) ? 1 : 0;
            counts[1] += hasKey(change.after()) ? 1 : 0;
        });
        long rows = 0;
        long most = 0;
        for (long[] counts : removedAndAdded.values()) {
            // The feed may lack the delete of an earlier row with this key.
            long before = Math.max(list.findings().gaps().isEmpty() ? rows : 0, counts[0]);
            rows = before - counts[0] + counts[1];
            most = Math.max(most, Math.max(before, rows));
        }
        return most > 1
                ? Optional.of(Text.of("row.notUnique", key.inWords(new ValueFormatter(ZoneId.systemDefault())), most))
                : Optional.empty();
    }

    private boolean hasKey(@Nullable StoredRow row) {
        return row != null
                && IntStream.range(0, key.columns().size())
                        .allMatch(i -> RowComparison.valuesEqual(
                                row.get(key.columns().get(i)), key.values().get(i)));
    }
}
