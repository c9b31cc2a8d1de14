package app.tidemark.model;

import java.io.Serializable;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which lines to keep. A pair is kept if either of its rows matches.
 *
 * @param changedColumn the id of a column that an update must have changed, or ""
 * @param search text that some cell must contain, in any letter case, or ""
 * @param where a Spark SQL condition, or ""
 * @param ignored the ids of the columns whose changes do not count
 */
public record ChangeFilter(
        Set<ChangeOperation> hidden, String changedColumn, String search, String where, Set<String> ignored)
        implements Serializable {
    public static final ChangeFilter NONE = new ChangeFilter(Set.of(), "", "", "");

    private static final Pattern LOOKS_LIKE_SQL = Pattern.compile(
            "(?is).*\\S\\s*(=|<|>|\\s(r?i?like\\s+['\"]|is\\s+(not\\s+)?(null|true|false)\\b|in\\s*\\(|between\\s.+\\sand\\s)).*|\\w+\\(.*\\)|where\\s.*");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");

    public ChangeFilter(Set<ChangeOperation> hidden, String changedColumn, String search, String where) {
        this(hidden, changedColumn, search, where, Set.of());
    }

    /** Whether it may leave out a line other than an update that changed nothing. */
    public boolean narrows() {
        return testsRows() || hidden.stream().anyMatch(kind -> kind != ChangeOperation.UNCHANGED);
    }

    /** Whether it needs more than a line's kind to decide. */
    public boolean testsRows() {
        return !(changedColumn.isEmpty() && search.isEmpty() && where.isEmpty());
    }

    public boolean hidesUnchanged() {
        return hidden.contains(ChangeOperation.UNCHANGED);
    }

    public ChangeFilter withHidden(Set<ChangeOperation> operations) {
        return new ChangeFilter(Set.copyOf(operations), changedColumn, search, where, ignored);
    }

    public ChangeFilter withShown(ChangeOperation operation, boolean shown) {
        return withHidden(Stream.of(ChangeOperation.values())
                .filter(kind -> kind == operation ? !shown : hidden.contains(kind))
                .collect(Collectors.toSet()));
    }

    /** Ignoring a further column also hides the updates that then count as unchanged. */
    public ChangeFilter withIgnored(Collection<String> ids) {
        ChangeFilter next = new ChangeFilter(
                hidden, ids.contains(changedColumn) ? "" : changedColumn, search, where, Set.copyOf(ids));
        return ignored.containsAll(ids) ? next : next.withShown(ChangeOperation.UNCHANGED, false);
    }

    /** The same filter for a list in which the ignored columns have other ids. */
    public ChangeFilter withIgnoredAs(Collection<String> ids) {
        return new ChangeFilter(hidden, changedColumn, search, where, Set.copyOf(ids));
    }

    public ChangeFilter withWhere(String condition) {
        return new ChangeFilter(hidden, changedColumn, search, condition, ignored);
    }

    /** The same without anything that {@link #narrows}. */
    public ChangeFilter cleared() {
        return new ChangeFilter(Set.of(), "", "", "", ignored).withShown(ChangeOperation.UNCHANGED, !hidesUnchanged());
    }

    public ChangeFilter withChangedColumn(String id) {
        return new ChangeFilter(hidden, id, search, where, ignored);
    }

    /** Takes what was typed in the one search field: a condition if it compares something, else text to look for. */
    public ChangeFilter withTyped(String typed) {
        String text = typed.strip();
        if (QUOTED.matcher(text).matches()) {
            return new ChangeFilter(hidden, changedColumn, text.substring(1, text.length() - 1), "", ignored);
        }
        return LOOKS_LIKE_SQL.matcher(text).matches()
                ? new ChangeFilter(hidden, changedColumn, "", text, ignored)
                : new ChangeFilter(hidden, changedColumn, text, "", ignored);
    }
}
