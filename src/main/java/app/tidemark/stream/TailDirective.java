package app.tidemark.stream;

import app.tidemark.tail.TailSettings;

/** The mode and settings that the user currently wants a tail to run with. */
public record TailDirective(Mode mode, TailSettings settings) {
    public enum Mode {
        RUN,
        PAUSE,
        STEP,
        CATCH_UP,
        STOP
    }
}
