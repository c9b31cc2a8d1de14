package app.tidemark.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the comments, strings, numbers and keywords in source text. It is a lexer only, and does not parse the text.
 */
public enum Tokenizer {
    SQL("--[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?", "`[^`]*+`?", """
            add after all alter and as asc begin between by case cast column columns create cross delete desc describe
            detail distinct div drop dry else end except exists explain false from full group having history hours if in
            inner insert intersect into is join left like limit matched merge not null of offset on optimize or order outer
            over overwrite partition partitioned rename replace restore retain right run select set show table
            tblproperties temp then timestamp to true union update using vacuum values version view when where with"""),
    PYTHON(
            "#[^\\n]*+",
            "\"\"\"(?:[^\"]++|\"(?!\"\"))*+\"\"\"",
            "class def False for from if import in is None not return True"),
    JVM("//[^\\n]*+", "\"\"\"(?:[^\"]++|\"(?!\"\"))*+\"\"\"", """
            boolean catch class def else extends false for if import long new null override private public return throw
            true try until val var void"""),
    JSON("(?!)", "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"(?= ?:)", "false null true");

    private static final String STRING = "'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?";
    private static final List<Kind> GROUPS = List.of(Kind.values());

    private final Pattern token;
    private final String keywords;

    /** In the order of the pattern's groups. */
    public enum Kind {
        COMMENT,
        NAME,
        STRING,
        NUMBER,
        KEYWORD,
        END
    }

    public record Token(Kind kind, int start, int end) {}

    Tokenizer(String comment, String name, String keywords) {
        this.token = Pattern.compile(
                "(" + comment + ")|(" + name + ")|(" + STRING + ")|(\\d[\\d.]*+)|([\\p{L}_][\\p{L}\\d_]*+)|(;)",
                Pattern.DOTALL);
        this.keywords = " " + keywords.replace('\n', ' ') + " ";
    }

    public boolean isKeyword(String word) {
        return keywords.contains(" " + (this == SQL ? word.toLowerCase(Locale.ROOT) : word) + " ");
    }

    /** The tokens in order. Other words, whitespace and operators are left out. */
    public List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        Matcher match = token.matcher(text);
        while (match.find()) {
            Kind kind = GROUPS.get(IntStream.range(0, GROUPS.size())
                    .filter(group -> match.start(group + 1) >= 0)
                    .findFirst()
                    .orElseThrow());
            if (kind != Kind.KEYWORD || isKeyword(match.group())) {
                tokens.add(new Token(kind, match.start(), match.end()));
            }
        }
        return tokens;
    }

    /** The first word or sign that is not in a comment, or "". */
    public String firstWord(String text) {
        StringBuilder code = new StringBuilder();
        int from = 0;
        for (Token next : tokens(text)) {
            if (next.kind() == Kind.COMMENT) {
                code.append(text, from, next.start()).append(' ');
                from = next.end();
            }
        }
        return code.append(text, from, text.length()).toString().strip().split("\\s", 2)[0];
    }

    /** The statements of a SQL script, without their semicolons and without empty ones. */
    public static List<String> statements(String script) {
        List<String> parts = new ArrayList<>();
        int from = 0;
        for (Token next : SQL.tokens(script)) {
            if (next.kind() == Kind.END) {
                parts.add(script.substring(from, next.start()));
                from = next.end();
            }
        }
        parts.add(script.substring(from));
        return parts.stream()
                .map(String::strip)
                .filter(part -> !SQL.firstWord(part).isEmpty())
                .toList();
    }
}
