package app.tidemark.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The smallest part in which two values of a cell differ, down to the field of a struct. */
public record ValueDiff(
        String path, @Nullable Object before, @Nullable Object after) {

    /** The path is empty where the whole values are what differs. */
    public static List<ValueDiff> between(@Nullable Object before, @Nullable Object after) {
        List<ValueDiff> diffs = new ArrayList<>();
        collect("", before, after, diffs);
        return diffs.isEmpty() ? List.of(new ValueDiff("", before, after)) : diffs;
    }

    private static void collect(String path, @Nullable Object before, @Nullable Object after, List<ValueDiff> diffs) {
        if (before instanceof Value.Struct old
                && after instanceof Value.Struct now
                && old.names().equals(now.names())) {
            for (int i = 0; i < now.names().size(); i++) {
                String name = now.names().get(i);
                String childPath = path.isEmpty() ? name : path + "." + name;
                collect(childPath, old.values().get(i), now.values().get(i), diffs);
            }
        } else if (!Objects.equals(before, after)) {
            diffs.add(new ValueDiff(path, before, after));
        }
    }
}
