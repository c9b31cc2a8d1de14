package app.tidemark.teach.lesson;

import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text from a lesson's file, and the line on which it starts. */
public record Script(String text, int line) {
    private static final Pattern TIME = Pattern.compile("\\{time of (\\d{1,9})}");
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    /** The text, with each <code>{time of N}</code> replaced by Delta's timestamp of version N. */
    public String at(Timeline timeline) {
        return TIME.matcher(text)
                .replaceAll(match -> timeline.commits(VersionRange.of(Long.parseLong(match.group(1)))).stream()
                        .findFirst()
                        .map(commit -> CLOCK.format(commit.deltaTime().atZone(ZoneId.systemDefault())))
                        .orElse(match.group()));
    }

    /** The text with a placeholder time, so that it can be parsed before the table exists. */
    String atAnyTime() {
        return TIME.matcher(text).replaceAll("2000-01-01 00:00:00");
    }
}
