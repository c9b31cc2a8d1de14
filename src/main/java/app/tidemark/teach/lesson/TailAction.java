package app.tidemark.teach.lesson;

import app.tidemark.i18n.Text;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a lesson's step does on the Live screen.
 *
 * @param from absent to continue the open tail, or to resume from its checkpoint
 * @param settingsChange changes the settings that the step names
 */
public record TailAction(
        Kind kind,
        Optional<TailStart> from,
        Optional<Destination.Kind> sendTo,
        UnaryOperator<TailSettings> settingsChange) {
    public enum Kind {
        START("live.start"),
        STEP("live.step"),
        CATCH_UP("live.catchUp"),
        STOP("live.stop");

        private final String key;

        Kind(String key) {
            this.key = key;
        }

        /** The text of the button that does it. */
        public String label() {
            return Text.of(key);
        }
    }

    public boolean needsNewTail() {
        return from.isPresent() || sendTo.isPresent();
    }
}
