package app.tidemark.changes.prune;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.Truth;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the rows that a net view or a comparison needs for a condition. A line of either depends on all the rows with its key,
 * whether or not they match, so the scan must pass or reject the rows of a key together.
 *
 * @param definitions those under which the files were written
 */
public record NetScanPlanner(Set<TableDefinition> definitions) {
    public static NetScanPlanner of(Timeline timeline, List<ReadSplit> splits) {
        return new NetScanPlanner(splits.stream()
                .map(split -> timeline.at(split.versions().from()))
                .flatMap(first -> Stream.of(first.table(), timeline.definitionOfFiles(first, true)))
                .collect(Collectors.toSet()));
    }

    /**
     * @param key the columns in which two rows must agree to affect each other
     * @param matches reads some columns of the rows that pass the filter
     */
    public ScanFilter plan(
            ScanFilter filter, List<Field> key, RowStore store, Function<Predicate<Field>, List<CommitRows>> matches) {
        if (dependsOnlyOnKey(filter, key)) {
            return filter;
        }
        Schema comparable = new Schema(key.stream()
                .filter(column -> KeyFilter.isComparable(List.of(column), definitions))
                .toList());
        if (comparable.size() == 0
                || definitions.stream()
                        .allMatch(table ->
                                filter.bindTo(table).relaxedTo(column -> true).equals(Truth.TRUE))) {
            return ScanFilter.NONE;
        }
        KeyFilter keys = new KeyFilter(comparable.fields());
        matches.apply(column -> comparable.indexOf(column) >= 0)
                .forEach(rows -> rows.stream(store).forEach(row -> keys.add(row::get)));
        return keys;
    }

    /** Whether a filter already passes or rejects the rows of a key together. */
    public boolean dependsOnlyOnKey(ScanFilter filter, List<Field> key) {
        Predicate<ColumnPath> isOfKey = column -> ColumnPath.in(new Schema(key), column.fields())
                .filter(inKey -> KeyFilter.isComparable(inKey.fields(), definitions))
                .isPresent();
        return definitions.stream()
                .map(filter::bindTo)
                .allMatch(
                        condition -> condition.isExact() && condition.columns().allMatch(isOfKey));
    }
}
