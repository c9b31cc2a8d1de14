package app.tidemark.stream;

import app.tidemark.model.TailSettings;

/** What the user wants a tail to do now. */
public record Orders(Mode mode, TailSettings settings) {
    public enum Mode {
        RUN,
        PAUSE,
        STEP,
        CATCH_UP,
        STOP
    }
}
