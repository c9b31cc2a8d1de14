package app.tidemark.changes.prune;

import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.ScanFilter;
import app.tidemark.condition.Truth;
import app.tidemark.model.Field;
import app.tidemark.model.FileFilter;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Timeline;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the rows that the net view needs for a condition. A line of that view depends on all the rows with its key, whether or
 * not they match, so the scan must pass or reject the rows of a key together.
 */
public record NetScanPlanner(VersionReader reader, Timeline timeline, RowStore store) {
    /** @param key the view's key, or all its columns if it has none, since then only identical rows affect each other */
    public ScanFilter plan(List<ReadSplit> splits, ScanFilter filter, List<Field> key) {
        if (dependsOnlyOnKey(timeline, splits, filter, key)) {
            return filter;
        }
        Set<TableDefinition> definitions = definitionsOf(timeline, splits);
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
        for (ReadSplit split : splits) {
            reader.readStored(split, FileFilter.ALL, filter, column -> comparable.indexOf(column) >= 0)
                    .forEach(rows -> rows.stream(store).forEach(row -> keys.add(row::get)));
        }
        return keys;
    }

    /** Whether a filter already passes or rejects the rows of a key together. */
    public static boolean dependsOnlyOnKey(
            Timeline timeline, List<ReadSplit> splits, ScanFilter filter, List<Field> key) {
        Set<TableDefinition> definitions = definitionsOf(timeline, splits);
        Predicate<ColumnPath> isOfKey = column -> ColumnPath.in(new Schema(key), column.fields())
                .filter(inKey -> KeyFilter.isComparable(inKey.fields(), definitions))
                .isPresent();
        return definitions.stream()
                .map(filter::bindTo)
                .allMatch(
                        condition -> condition.isExact() && condition.columns().allMatch(isOfKey));
    }

    private static Set<TableDefinition> definitionsOf(Timeline timeline, List<ReadSplit> splits) {
        return splits.stream()
                .map(split -> timeline.at(split.versions().from()))
                .flatMap(first -> Stream.of(first.table(), timeline.definitionOfFiles(first, true)))
                .collect(Collectors.toSet());
    }
}
