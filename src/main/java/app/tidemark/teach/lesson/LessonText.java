package app.tidemark.teach.lesson;

import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Text from a lesson's file, and the line on which it starts. */
public record LessonText(String text, int line) {
    private static final Pattern TIME_PLACEHOLDER = Pattern.compile("\\{time of (\\d{1,9})}");
    private static final DateTimeFormatter TIME_FORMAT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    /** The text, with each <code>{time of N}</code> replaced by Delta's timestamp of version N. */
    public String withCommitTimes(Timeline timeline) {
        return TIME_PLACEHOLDER
                .matcher(text)
                .replaceAll(match -> timeline.commits(VersionRange.of(Long.parseLong(match.group(1)))).stream()
                        .findFirst()
                        .map(commit -> TIME_FORMAT.format(commit.deltaTime().atZone(ZoneId.systemDefault())))
                        .orElse(match.group()));
    }

    /** The text with a placeholder time, so that it can be parsed before the table exists. */
    String withPlaceholderTimes() {
        return TIME_PLACEHOLDER.matcher(text).replaceAll("2000-01-01 00:00:00");
    }
}
