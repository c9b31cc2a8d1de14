package app.tidemark.parse;

import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Schema;
import app.tidemark.text.Tokenizer;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Rewrites double-quoted column names in a SQL condition. Most databases quote names that way, but Spark reads them as
 * strings: {@code "status" = 'paid'} would compare two strings and find nothing. Where a value is expected, as in
 * {@code status = "paid"}, the text stays a string.
 */
public final class DoubleQuotedColumns {
    private static final Pattern VALUE_FOLLOWS = Pattern.compile(
            "(?is).*([=<>,]|\\|\\||\\b(r?i?like|regexp|between|then|else|from|escape|date|timestamp|interval)|\\bin\\s*\\(|\\[|\\bbetween\\s+\\S+\\s+and)\\s*");
    private static final Pattern AFTER_CONSTANT = Pattern.compile("(?s).*('|(?<![\\w.`])\\d[\\d.]*)\\s*[=<>!]+\\s*");
    private static final Pattern BEFORE_CONSTANT = Pattern.compile(
            "(?is)\\s*(([=<>!]+|(not\\s+)?(r?i?like|between|in\\s*\\())\\s*(['\"\\d-]|true\\b|false\\b)|is\\s).*");
    private static final int CONTEXT = 80;

    private final String sql;
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Schema columns;
    private final List<Tokenizer.Token> quoted;

    public DoubleQuotedColumns(String sql, Schema columns) {
        this.sql = sql;
        this.columns = columns;
        names.addAll(columns.names());
        names.addAll(ChangeRow.FEED_COLUMNS);
        quoted = Tokenizer.SQL.tokens(sql).stream()
                .filter(token -> token.kind() == Tokenizer.Kind.STRING
                        && token.end() - token.start() > 2
                        && sql.charAt(token.start()) == '"'
                        && sql.charAt(token.end() - 1) == '"')
                .toList();
    }

    /** The condition with backticks around each name. A misspelt one is a {@link TidemarkException}. */
    public String inBackticks() {
        boolean quotesNames = quotesNames();
        StringBuilder out = new StringBuilder();
        int from = 0;
        for (Tokenizer.Token token : quoted) {
            boolean nested = before(token).endsWith(".");
            if (nested || (quotesNames && names.contains(text(token)))) {
                out.append(sql, from, token.start()).append("`" + text(token).replace("`", "``") + "`");
                from = token.end();
            } else if (!expectsValue(token)
                    && BEFORE_CONSTANT.matcher(after(token)).matches()) {
                throw ColumnListParser.unknown(text(token), columns);
            }
        }
        return out.append(sql, from, sql.length()).toString();
    }

    /** A warning for each double-quoted column name that is still read as a string. */
    public List<String> warnings() {
        return quotesNames()
                ? List.of()
                : quoted.stream()
                        .filter(token -> !before(token).endsWith("."))
                        .map(this::text)
                        .filter(names::contains)
                        .distinct()
                        .map(name -> Text.of("remark.quotedName", name))
                        .toList();
    }

    private boolean quotesNames() {
        return quoted.stream()
                .anyMatch(token -> names.contains(text(token))
                        && (!expectsValue(token)
                                || after(token).startsWith(".")
                                || AFTER_CONSTANT.matcher(before(token)).matches()));
    }

    private boolean expectsValue(Tokenizer.Token token) {
        return VALUE_FOLLOWS.matcher(before(token)).matches();
    }

    private String text(Tokenizer.Token token) {
        return sql.substring(token.start() + 1, token.end() - 1);
    }

    private String before(Tokenizer.Token token) {
        return sql.substring(Math.max(0, token.start() - CONTEXT), token.start());
    }

    private String after(Tokenizer.Token token) {
        return sql.substring(token.end(), Math.min(sql.length(), token.end() + CONTEXT));
    }
}
