package app.tidemark.changes.pair;

import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Extracts the key columns from a MERGE's condition. */
public final class MergeKeyParser {
    private static final String NAME = "(?:`(?:[^`]|``)+`|\"[^\"]+\"|[^\\s.()=<>!`\"']+)";
    private static final String SIDE = "(" + NAME + "(?:[. ]" + NAME + ")*)";
    private static final Pattern EQUALITY = Pattern.compile(SIDE + " ?(?:=|==|<=>) ?" + SIDE);
    private static final Pattern CAST = Pattern.compile("(?i)cast\\(([^()]+) as \\w+(?:\\([\\d,]+\\))?\\)");
    private static final Pattern OR = Pattern.compile("(?i)\\b(OR|NOT)\\b");
    private static final Pattern AND = Pattern.compile("(?i)\\bAND\\b");

    private MergeKeyParser() {}

    /** The table's columns that the condition equates with the source. Empty if it contains OR or NOT. */
    public static List<Field> parse(Commit commit) {
        if (!commit.operation().equals("MERGE")
                || commit.definition() == null
                || OR.matcher(commit.predicate()).find()) {
            return List.of();
        }
        Schema schema = commit.table().schema();
        Set<Field> key = new LinkedHashSet<>();
        for (String term : AND.split(CAST.matcher(commit.predicate()).replaceAll("$1"), -1)) {
            Matcher equality = EQUALITY.matcher(term.replaceAll("^[\\s(]+|[\\s)]+$", ""));
            if (equality.matches()) {
                // The log doesn't say which side is the target, so an equality of two different columns is ambiguous.
                List<Field> named = Stream.of(equality.group(1), equality.group(2))
                        .flatMap(side -> column(schema, side).stream())
                        .distinct()
                        .toList();
                if (named.size() == 1) {
                    key.add(named.get(0));
                }
            }
        }
        return List.copyOf(key);
    }

    private static Optional<Field> column(Schema schema, String side) {
        Function<String, Optional<Field>> find =
                name -> schema.named(name.replaceAll("^[`\"]|[`\"]$", "").replace("``", "`"));
        return find.apply(side).or(() -> find.apply(side.substring(side.indexOf('.') + 1)));
    }
}
