package app.tidemark.source;

import app.tidemark.model.SourceConnection;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Configures and opens one kind of source. A {@link ServiceLoader} finds it, so it must not load its vendor's classes
 * before {@link #open}. Its texts are in the {@code messages} bundle of its package.
 */
public interface SourceKind {
    /** The last part of its package's name, and the first part of each of its message keys. */
    String id();

    /** The fields of the connection dialog, which may depend on the choices made so far. */
    List<Question> questions(Answers chosen);

    /** Validates and normalizes the values, and splits a pasted connection string. It makes no request. */
    Answers tidy(Answers typed);

    /** The name of the option that limits a batch. */
    String limitOption();

    /** Whether a tail can start at a point in the past. */
    default boolean hasPast(SourceConnection connection) {
        return true;
    }

    /** A note on what this feed can't show, or "". */
    default String caveat(SourceConnection connection) {
        return "";
    }

    /** Describes how another Spark program would read the same feed. */
    Recipe recipe(SourceConnection connection, Recipe.Wanted wanted);

    /** Does not connect until the source is first used. */
    Source open(SourceConnection connection, String secret);
}
