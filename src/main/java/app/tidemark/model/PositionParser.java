package app.tidemark.model;

import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads a version or a time as people write them. */
public final class PositionParser {
    private static final int MAX_LENGTH = 100;
    private static final Pattern VERSION_PREFIX = Pattern.compile("^(version|v|#) ?");

    private final TimeParser times;

    public PositionParser(Clock clock) {
        times = new TimeParser(clock);
    }

    public static PositionParser inLocalTime() {
        return new PositionParser(Clock.system(ZoneId.systemDefault()));
    }

    public Position parse(String typed) {
        if (typed.length() > MAX_LENGTH) {
            throw Problem.usage("problem.position", typed.substring(0, MAX_LENGTH) + "…");
        }
        String text = Typed.bare(typed).replaceAll("[\\s\\p{Z}]+", " ");
        String word = text.toLowerCase(Locale.ROOT);
        if (List.of("latest", "last", "now", Text.of("position.latest")).contains(word)) {
            return Position.LATEST;
        }
        if (List.of("earliest", "first", "beginning").contains(word)) {
            return Position.EARLIEST;
        }
        OptionalLong version = Typed.wholeNumber(VERSION_PREFIX.matcher(word).replaceFirst(""));
        if (version.isPresent() && !TimeParser.isCompactDate(text)) {
            return new Position.Version(version.getAsLong());
        }
        try {
            return times.parse(text).orElseThrow(() -> Problem.usage("problem.position", text));
        } catch (DateTimeException e) {
            throw Problem.usage("problem.time.impossible", text).causedBy(e);
        }
    }
}
