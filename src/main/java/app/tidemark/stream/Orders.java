package app.tidemark.stream;

import app.tidemark.model.TailSettings;

/**
 * What the user wants a tail to do now.
 *
 * @param goal for {@link Mode#CATCH_UP}, the last version to read
 */
record Orders(Mode mode, TailSettings settings, long goal) {
    enum Mode {
        RUN,
        PAUSE,
        STEP,
        CATCH_UP,
        STOP
    }
}
