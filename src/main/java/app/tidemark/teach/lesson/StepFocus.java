package app.tidemark.teach.lesson;

import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.Optional;

/**
 * What the window shows during a lesson's step.
 *
 * @param versions absent for the latest version
 * @param highlight the text whose lines are highlighted in the file or the code, or ""
 * @param showsCode whether the code panel is open
 * @param outlined the control to outline
 */
public record StepFocus(
        Screen screen,
        Optional<VersionRange> versions,
        ViewKind view,
        Optional<StepFile> file,
        String highlight,
        boolean showsCode,
        Optional<Control> outlined) {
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

    /** The versions to show, limited to those that the table has. */
    public VersionRange versionsUpTo(long latest) {
        return versions.map(range -> new VersionRange(Math.min(range.from(), latest), Math.min(range.to(), latest)))
                .orElse(VersionRange.of(latest));
    }
}
