package app.tidemark.ui.control;

import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ValueFormatter;
import app.tidemark.storage.StoragePath;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Formats times, counts, commits and paths for the window. */
public final class Formatters {
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);

    private Formatters() {}

    /** Uses a format that the from and to fields accept. */
    public static String time(Instant instant) {
        ZonedDateTime time = instant.atZone(ZoneId.systemDefault());
        long daysAgo = ChronoUnit.DAYS.between(time.toLocalDate(), LocalDate.now(ZoneId.systemDefault()));
        if (daysAgo == 0 || daysAgo == 1) {
            return Text.of(daysAgo == 0 ? "time.today" : "time.yesterday", CLOCK.format(time));
        }
        return time.toLocalDate() + " " + CLOCK.format(time);
    }

    public static String zone() {
        return Text.of("time.zone", ZoneId.systemDefault().getId());
    }

    public static Ikon icon(ChangeOperation operation) {
        return switch (operation) {
            case INSERT -> Feather.PLUS;
            case UPDATE -> Feather.EDIT_2;
            case DELETE -> Feather.MINUS;
            case UNCHANGED -> Feather.REPEAT;
            case UNPAIRED -> Feather.HELP_CIRCLE;
        };
    }

    public static String styleClass(ChangeOperation operation) {
        return operation.name().toLowerCase(Locale.ROOT);
    }

    /** A path with the home folder as "~". */
    public static String path(StoragePath path) {
        Path home = Path.of(System.getProperty("user.home"));
        return path.local()
                .filter(local -> local.startsWith(home) && home.getNameCount() > 0)
                .map(local -> "~" + File.separator + home.relativize(local))
                .orElse(path.toString());
    }

    /** Formats cell values in the user's time zone. */
    public static ValueFormatter values() {
        return new ValueFormatter(ZoneId.systemDefault());
    }
}
