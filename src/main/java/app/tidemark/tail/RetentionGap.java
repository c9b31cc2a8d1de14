package app.tidemark.tail;

import app.tidemark.i18n.Text;
import app.tidemark.model.Line;

/**
 * Changes that a source other than Delta dropped before they were read.
 *
 * @param what such as "offsets 0–9 of partition 2"
 */
public record RetentionGap(String what) implements Line.Skipped {
    public String reason() {
        return Text.of("gap.expired");
    }

    @Override
    public String inWords() {
        return Text.of("gap.skipped", what, reason());
    }
}
