package app.tidemark.stream;

import app.tidemark.model.TailSettings;

/** The mode and settings that the user currently wants a tail to run with. */
public record Orders(Mode mode, TailSettings settings) {
    public enum Mode {
        RUN,
        PAUSE,
        STEP,
        CATCH_UP,
        STOP
    }
}
