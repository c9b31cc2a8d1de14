package app.tidemark.source;

import app.tidemark.error.ErrorCode;
import app.tidemark.text.UserInput;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses the {@code name=value;} connection strings that the Azure portal gives. */
public final class ConnectionString {
    private static final Pattern PART = Pattern.compile(
            "(?:^|;)([^=;]++)=\\s*+(?:\\{((?:[^}]|}})*+)}|\"((?:[^\"]|\"\")*+)\"|'((?:[^']|'')*+)'|([^;]*+))");
    private static final int MAX_LENGTH = 4_000;

    private final Map<String, String> parts = new HashMap<>();

    public ConnectionString(String pasted) {
        if (pasted.length() > MAX_LENGTH) {
            throw ErrorCode.SOURCE_STRING_TOO_LONG.exception(MAX_LENGTH);
        }
        PART.matcher(UserInput.clean(pasted))
                .results()
                .forEach(part -> parts.put(normalizeName(part.group(1)), value(part)));
    }

    private static String value(MatchResult part) {
        for (int quoted = 0; quoted < 3; quoted++) {
            String quote = "}\"'".substring(quoted, quoted + 1);
            if (part.group(2 + quoted) != null) {
                return part.group(2 + quoted).replace(quote + quote, quote);
            }
        }
        return part.group(5).strip();
    }

    private static String normalizeName(String name) {
        return name.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
    }

    /** Returns the first non-empty value among the names, ignoring letter case and spaces in a name. */
    public Optional<String> get(String... names) {
        return Stream.of(names)
                .map(name -> parts.getOrDefault(normalizeName(name), ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }
}
