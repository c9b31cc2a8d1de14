package app.tidemark.teach.lesson;

import app.tidemark.model.Destination;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a lesson's step does on the Live screen.
 *
 * @param from absent to continue the open tail, or to resume from its checkpoint
 * @param sliders changes the settings that the step names
 */
public record TailOrder(
        Action action,
        Optional<TailStart> from,
        Optional<Destination.Kind> sendTo,
        UnaryOperator<TailSettings> sliders) {
    public enum Action {
        START("live.start"),
        STEP("live.step"),
        CATCH_UP("live.catchUp"),
        STOP("live.stop");

        private final String key;

        Action(String key) {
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
