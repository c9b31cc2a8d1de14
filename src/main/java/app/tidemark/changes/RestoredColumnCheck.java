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
 * A RESTORE can bring back a dropped column. The feed lacks its values for the time between, so the rows from before the RESTORE
 * can't be matched with those after it, and a net change across it would list rows that do not exist.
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
                    // A commit that also replaces the rows leaves none behind that has the column.
                    before.keySet().stream()
                            .filter(path -> !now.containsKey(path)
                                    && commit.fileSummary().files() == 0)
                            .forEach(dropped::add);
                } else if (hasRows) {
                    refuseIfBack(dropped, before, now, last, commit);
                }
                before = now;
            }
            hasRows |= range.contains(commit.version()) && commit.fileSummary().files() > 0;
        }
    }

    private static void refuseIfBack(
            Set<List<String>> dropped,
            Map<List<String>, String> before,
            Map<List<String>, String> now,
            Schema last,
            Commit restore) {
        Map<List<String>, String> atEnd = paths(last);
        for (List<String> path : dropped) {
            if (!before.containsKey(path) && now.containsKey(path) && atEnd.containsKey(path)) {
                throw ErrorCode.NET_RESTORED_COLUMN.exception(restore.version(), requireNonNull(now.get(path)));
            }
        }
    }

    /** Each column and nested field: the ids that lead to it, and the names. */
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
