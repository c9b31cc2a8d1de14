package app.tidemark.parse;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.text.UserInput;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads a version or a time as people write them. */
public final class VersionSpecParser {
    private static final int MAX_LENGTH = 100;
    private static final Pattern VERSION_PREFIX = Pattern.compile("^(version|v|#) ?");

    private final TimeParser times;

    public VersionSpecParser(Clock clock) {
        times = new TimeParser(clock);
    }

    public static VersionSpecParser inLocalTime() {
        return new VersionSpecParser(Clock.system(ZoneId.systemDefault()));
    }

    public VersionSpec parse(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw ErrorCode.INVALID_VERSION_OR_TIME.exception(typed.substring(0, MAX_LENGTH) + "…");
        }
        String text = UserInput.clean(typed).replaceAll("[\\s\\p{Z}]+", " ");
        String word = text.toLowerCase(Locale.ROOT);
        if (List.of("latest", "last", "now", Text.of("position.latest")).contains(word)) {
            return VersionSpec.LATEST;
        }
        if (List.of("earliest", "first", "beginning").contains(word)) {
            return VersionSpec.EARLIEST;
        }
        OptionalLong version =
                UserInput.wholeNumber(VERSION_PREFIX.matcher(word).replaceFirst(""));
        if (version.isPresent() && !TimeParser.isCompactDate(text)) {
            return new VersionSpec.Version(version.getAsLong());
        }
        try {
            return times.parse(text).orElseThrow(() -> ErrorCode.INVALID_VERSION_OR_TIME.exception(text));
        } catch (DateTimeException e) {
            throw ErrorCode.TIME_IMPOSSIBLE.exception(text).causedBy(e);
        }
    }
}
