package app.tidemark.changes;

import static java.util.Objects.requireNonNull;

import app.tidemark.error.ErrorCode;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rejects a net change across a RESTORE that brings back a dropped column. The feed lacks the column's values while it
 * was dropped, so rows from before and after the RESTORE can't be matched, and the result would list false rows.
 */
final class RestoredColumnCheck {
    private RestoredColumnCheck() {}

    /** @param last the columns at the end of the range */
    static void requireNone(Timeline timeline, VersionRange range, Schema last) {
        Set<List<String>> dropped = new HashSet<>();
        Map<List<String>, String> before = Map.of();
        boolean hasRows = false;
        for (Commit commit : timeline.commits(new VersionRange(0, range.to()))) {
            if (commit.definition() != null
                    && (before.isEmpty() || !commit.schemaChanges().isEmpty())) {
                Map<List<String>, String> now = paths(commit.table().schema());
                if (!commit.operation().equals("RESTORE")) {
                    // A commit that also replaces the rows leaves no old row with the dropped column.
                    before.keySet().stream()
                            .filter(path -> !now.containsKey(path)
                                    && commit.fileSummary().files() == 0)
                            .forEach(dropped::add);
                } else if (hasRows) {
                    for (List<String> path : dropped) {
                        if (!before.containsKey(path)
                                && now.containsKey(path)
                                && paths(last).containsKey(path)) {
                            throw ErrorCode.NET_RESTORED_COLUMN.exception(
                                    commit.version(), requireNonNull(now.get(path)));
                        }
                    }
                }
                before = now;
            }
            hasRows |= range.contains(commit.version()) && commit.fileSummary().files() > 0;
        }
    }

    /** Maps the path of ids of each column and nested field to its dotted name. */
    private static Map<List<String>, String> paths(Schema schema) {
        Map<List<String>, String> paths = new HashMap<>();
        schema.fields().forEach(field -> collect(field, List.of(), "", paths));
        return paths;
    }

    private static void collect(Field field, List<String> parent, String prefix, Map<List<String>, String> paths) {
        List<String> path =
                Stream.concat(parent.stream(), Stream.of(field.id())).toList();
        paths.put(path, prefix + field.name());
        field.children().forEach(child -> collect(child, path, prefix + field.name() + ".", paths));
    }
}
