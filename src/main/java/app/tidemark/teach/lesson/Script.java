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

    /** With the time of version N, as Delta has it, in the place of each <code>{time of N}</code>. */
    public String at(Timeline timeline) {
        return TIME.matcher(text)
                .replaceAll(hole -> timeline.commits(VersionRange.of(Long.parseLong(hole.group(1)))).stream()
                        .findFirst()
                        .map(commit -> CLOCK.format(commit.deltaTime().atZone(ZoneId.systemDefault())))
                        .orElse(hole.group()));
    }

    /** For the parser, before there is a table. */
    String atAnyTime() {
        return TIME.matcher(text).replaceAll("2000-01-01 00:00:00");
    }
}
