package app.tidemark.condition;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A run of a condition's tokens, which can be cut at its top-level keywords. */
record SqlTokens(List<String> tokens) {
    /** A comment, a raw string or any other unlisted text could hide what the tokens after it are. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\G\\s*+(?![rR]['\"]|--|/\\*)("
                    + "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`(?:[^`]++|``)*+`"
                    + "|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?\\w*+|\\w++"
                    + "|<=>|<>|[<>!=]=?|[-+*/%|&^~:.,()\\[\\]])",
            Pattern.DOTALL);

    /** Empty if the text has anything that this lexer does not know. */
    static Optional<SqlTokens> of(String sql) {
        List<String> tokens = new ArrayList<>();
        Matcher match = TOKEN.matcher(sql);
        int end = 0;
        while (match.find()) {
            tokens.add(match.group(1));
            end = match.end();
        }
        return end == sql.length() ? Optional.of(new SqlTokens(tokens)) : Optional.empty();
    }

    int size() {
        return tokens.size();
    }

    /** The token at an index, or "" outside the run. */
    String get(int index) {
        return index >= 0 && index < size() ? tokens.get(index) : "";
    }

    /** Whether a token is the given keyword or sign. A word after a dot is a field's name. */
    boolean is(int index, String keyword) {
        return get(index).equalsIgnoreCase(keyword) && !get(index - 1).equals(".");
    }

    /** Whether the run consists of exactly these keywords. */
    boolean isExactly(String... keywords) {
        return size() == keywords.length && IntStream.range(0, size()).allMatch(i -> is(i, keywords[i]));
    }

    SqlTokens from(int start) {
        return between(start, size());
    }

    SqlTokens between(int start, int end) {
        return new SqlTokens(tokens.subList(start, end));
    }

    /** The inside, if one pair of parentheses encloses the whole run. */
    Optional<SqlTokens> insideParentheses() {
        return is(0, "(") && get(size() - 1).equals(")") && topLevel().size() == 1
                ? Optional.of(between(1, size() - 1))
                : Optional.empty();
    }

    /** The indexes of the tokens that are in no brackets and no CASE. The token that opens one of those stands for it. */
    List<Integer> topLevel() {
        List<Integer> indexes = new ArrayList<>();
        int depth = 0;
        int caseEnd = -1;
        for (int i = 0; i < size(); i++) {
            if (depth <= 0 && i > caseEnd) {
                indexes.add(i);
                caseEnd = is(i, "CASE") ? lastEndAfter(i) : caseEnd;
            }
            depth += switch (get(i)) {
                case "(", "[" -> 1;
                case ")", "]" -> -1;
                default -> 0;
            };
        }
        return indexes;
    }

    /** Not the first END, which may be a column's name. */
    private int lastEndAfter(int start) {
        return IntStream.range(start, size()).filter(i -> is(i, "END")).max().orElse(size());
    }

    /** Cuts the run at each top-level separator, except at the AND of a BETWEEN. */
    List<SqlTokens> split(String separator) {
        List<SqlTokens> parts = new ArrayList<>();
        int start = 0;
        int openBetweens = 0;
        for (int i : topLevel()) {
            if (is(i, "BETWEEN")) {
                openBetweens++;
            } else if (is(i, "AND") && openBetweens > 0) {
                openBetweens--;
            } else if (is(i, separator)) {
                parts.add(between(start, i));
                start = i + 1;
            }
        }
        parts.add(from(start));
        return parts;
    }
}
