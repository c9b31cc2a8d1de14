package app.tidemark.model;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which lines to keep. A pair is kept if either of its rows matches.
 *
 * @param changedColumn the id of a column that an update must have changed, or ""
 * @param search text that some cell must contain, in any letter case, or ""
 * @param where a Spark SQL condition, or ""
 */
public record Filter(Set<Effect> hidden, String changedColumn, String search, String where) {
    public static final Filter NONE = new Filter(Set.of(), "", "", "");

    private static final Pattern LOOKS_LIKE_SQL = Pattern.compile(
            "(?is).*\\S\\s*(=|<|>|\\s(r?i?like\\s+['\"]|is\\s+(not\\s+)?(null|true|false)\\b|in\\s*\\(|between\\s.+\\sand\\s)).*|\\w+\\(.*\\)|where\\s.*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    public Filter withHidden(Set<Effect> effects) {
        return new Filter(Set.copyOf(effects), changedColumn, search, where);
    }

    public Filter withChangedColumn(String id) {
        return new Filter(hidden, id, search, where);
    }

    /** Takes what was typed in the one search field: a condition if it compares something, else text to look for. */
    public Filter withTyped(String typed) {
        String text = typed.strip();
        if (QUOTED.matcher(text).matches()) {
            return new Filter(hidden, changedColumn, text.substring(1, text.length() - 1), "");
        }
        return LOOKS_LIKE_SQL.matcher(text).matches()
                ? new Filter(hidden, changedColumn, "", text)
                : new Filter(hidden, changedColumn, text, "");
    }
}
