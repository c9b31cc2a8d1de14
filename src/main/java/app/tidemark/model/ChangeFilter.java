package app.tidemark.model;

import java.io.Serializable;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which lines to keep. A pair is kept if either of its rows matches.
 *
 * @param changedColumn the id of a column that an update must have changed, or ""
 * @param search text that some cell must contain, in any letter case, or ""
 * @param where a Spark SQL condition, or ""
 */
public record ChangeFilter(Set<ChangeOperation> hidden, String changedColumn, String search, String where)
        implements Serializable {
    public static final ChangeFilter NONE = new ChangeFilter(Set.of(), "", "", "");

    private static final Pattern LOOKS_LIKE_SQL = Pattern.compile(
            "(?is).*\\S\\s*(=|<|>|\\s(r?i?like\\s+['\"]|is\\s+(not\\s+)?(null|true|false)\\b|in\\s*\\(|between\\s.+\\sand\\s)).*|\\w+\\(.*\\)|where\\s.*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    public ChangeFilter withHidden(Set<ChangeOperation> operations) {
        return new ChangeFilter(Set.copyOf(operations), changedColumn, search, where);
    }

    public ChangeFilter withChangedColumn(String id) {
        return new ChangeFilter(hidden, id, search, where);
    }

    /** Takes what was typed in the one search field: a condition if it compares something, else text to look for. */
    public ChangeFilter withTyped(String typed) {
        String text = typed.strip();
        if (QUOTED.matcher(text).matches()) {
            return new ChangeFilter(hidden, changedColumn, text.substring(1, text.length() - 1), "");
        }
        return LOOKS_LIKE_SQL.matcher(text).matches()
                ? new ChangeFilter(hidden, changedColumn, "", text)
                : new ChangeFilter(hidden, changedColumn, text, "");
    }
}
