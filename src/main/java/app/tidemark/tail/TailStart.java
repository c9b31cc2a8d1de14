package app.tidemark.tail;

import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.text.UserInput;

/** Where a new tail begins. */
public sealed interface TailStart {
    TailStart NOW = new Now();
    TailStart SNAPSHOT = new Snapshot();

    /** Starts with the next commit or event. */
    record Now() implements TailStart {}

    /** Starts with the table's current rows as inserts, and then the next commit. */
    record Snapshot() implements TailStart {}

    record At(VersionSpec position) implements TailStart {}

    static TailStart parse(String typed, VersionSpecParser parser) {
        if (UserInput.clean(typed).equalsIgnoreCase("snapshot")) {
            return SNAPSHOT;
        }
        // As with Spark's startingVersion, "latest" means only what comes after it.
        VersionSpec position = parser.parse(typed);
        return position instanceof VersionSpec.Latest ? NOW : new At(position);
    }
}
