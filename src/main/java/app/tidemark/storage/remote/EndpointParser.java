package app.tidemark.storage.remote;

import app.tidemark.error.ErrorCode;
import app.tidemark.text.UserInput;
import java.net.URL;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a server's URL as people type it. */
public final class EndpointParser {
    private static final Pattern URL =
            Pattern.compile("(?i)(?:(https?)://)?([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/[\\w./~-]*)?");

    private EndpointParser() {}

    /** The scheme defaults to HTTPS, and a trailing slash is removed. Blank input gives "". */
    public static String parse(String typed) {
        String text = UserInput.clean(typed).replaceFirst("/+$", "");
        Matcher url = URL.matcher(text);
        if (text.isEmpty()) {
            return "";
        }
        if (!url.matches()) {
            // The text is not repeated, since a password may be in it.
            throw ErrorCode.INVALID_ENDPOINT.exception();
        }
        String server = Objects.requireNonNullElse(url.group(1), "https") + "://" + url.group(2)
                + Objects.requireNonNullElse(url.group(3), "");
        return server.toLowerCase(Locale.ROOT) + Objects.requireNonNullElse(url.group(4), "");
    }
}
