package app.tidemark.changes.pair;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ColumnType.Kind;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Guesses a table's key, which callers must label as a guess. It tries the keys of recent MERGE conditions, each column
 * with a name like a key's, the first column, and then the key-like columns together. The first candidate that is
 * unique in a sample of the changes wins.
 */
public final class KeyGuesser {
    public static final int SAMPLE_ROWS = 20_000;

    private static final int MAX_COLUMNS = 16;
    private static final Set<Kind> KEY_TYPES =
            Set.of(Kind.SHORT, Kind.INTEGER, Kind.LONG, Kind.STRING, Kind.DECIMAL, Kind.BINARY);
    private static final Pattern KEY_NAME =
            Pattern.compile("(?i:id|key|pk|uuid|.*[_ ](id|key|no|number|code))|.*[a-z](Id|ID|Key)");

    private KeyGuesser() {}

    /** @param versions oldest first */
    public static List<Field> guess(
            Timeline timeline, Schema schema, RowStore store, List<CommitRows> versions, Cancellation cancellation) {
        return candidates(timeline.commits(), schema).stream()
                .filter(key -> behavesAsKey(key, store, versions, cancellation))
                .findFirst()
                .orElse(List.of());
    }

    /** The ids of the columns to show first: the key, or else whatever looks most like one by its name. */
    public static List<String> leadingColumns(List<Field> key, Schema schema) {
        List<Field> likely = candidates(List.of(), schema).stream()
                .findFirst()
                .orElse(schema.fields().stream().limit(1).toList());
        return new Schema(key.isEmpty() ? likely : key).ids();
    }

    /** @param commits those whose MERGE conditions are to be tried, oldest first */
    public static List<List<Field>> candidates(List<Commit> commits, Schema schema) {
        Stream<List<Field>> merges = Lists.reverse(commits).stream()
                .filter(commit -> commit.operation().equals("MERGE"))
                .limit(MAX_COLUMNS)
                .map(MergeKeyParser::parse)
                .filter(key -> !key.isEmpty() && key.stream().allMatch(field -> schema.indexOf(field) >= 0))
                .map(key -> key.stream()
                        .map(field -> schema.fields().get(schema.indexOf(field)))
                        .toList());
        List<Field> possible = schema.fields().stream()
                .filter(field -> KEY_TYPES.contains(field.type().kind()))
                .toList();
        List<Field> named = possible.stream()
                .filter(field -> KEY_NAME.matcher(field.name()).matches())
                .limit(MAX_COLUMNS)
                .toList();
        // Any column can be unique in a few rows, so one without a key-like name is tried only if it is the first.
        Stream<Field> first = schema.fields().stream().limit(1).filter(possible::contains);
        Stream<List<Field>> columns =
                Stream.concat(Stream.concat(named.stream(), first).map(List::of), Stream.of(named));
        return Stream.concat(merges, columns)
                .distinct()
                .filter(key -> !key.isEmpty())
                .toList();
    }

    /**
     * Whether the first rows are consistent with a unique key: no commit adds or removes the same value twice, and over all
     * commits the additions and removals of each value nearly balance.
     */
    private static boolean behavesAsKey(
            List<Field> key, RowStore store, List<CommitRows> versions, Cancellation cancellation) {
        Map<Fingerprint, Integer> balance = new HashMap<>();
        RowStore.Cursor cursor = store.cursor();
        long left = SAMPLE_ROWS;
        for (CommitRows rows : versions) {
            cancellation.check();
            Set<Fingerprint> added = new HashSet<>();
            Set<Fingerprint> removed = new HashSet<>();
            for (RowRef ref : rows.refs().slice(0, left)) {
                StoredRow row = cursor.at(ref.latest());
                Fingerprint value = Fingerprint.of(row, key);
                balance.merge(value, row.kind().isAfter() ? 1 : -1, Integer::sum);
                if (!(row.kind().isAfter() ? added : removed).add(value)) {
                    return false;
                }
                left--;
            }
        }
        // A full sample may end between an update's two images, which puts a count off by one more.
        int most = left > 0 ? 1 : 2;
        return balance.values().stream().allMatch(count -> Math.abs(count) <= most);
    }
}
