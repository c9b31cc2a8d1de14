package app.tidemark.teach.lesson;

import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.Optional;

/**
 * Where a step points.
 *
 * @param versions absent for the latest one
 * @param find text whose lines are lit in the file or the code, or ""
 */
public record Look(
        Screen screen,
        Optional<VersionRange> versions,
        ViewKind view,
        Optional<FileTarget> file,
        String find,
        boolean code,
        Optional<Control> point) {
    public enum Screen {
        CHANGES,
        LIVE,
        DATA,
        FILES,
        SQL
    }

    /** The parts of the window that a step can outline. */
    public enum Control {
        FEED_SWITCH,
        TIMELINE,
        FORECAST,
        TRIGGER,
        MAX_FILES,
        MAX_BYTES,
        SUB_BATCH,
        SEND_TO
    }

    /** As far as the table has them. */
    public VersionRange versionsUpTo(long latest) {
        return versions.map(range -> new VersionRange(Math.min(range.from(), latest), Math.min(range.to(), latest)))
                .orElse(VersionRange.of(latest));
    }
}
