package app.tidemark.cli;

import static java.util.stream.Collectors.joining;

import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Typed;
import app.tidemark.source.Link;
import app.tidemark.source.Sources;
import java.io.File;
import java.util.Locale;
import java.util.Optional;

/** Decides whether the argument of {@code tail} names a saved connection or a table, and opens the connection. */
final class SourceArgument {
    /** The environment variable that holds the secret on a machine without a keychain. */
    static final String SECRET = "TIDEMARK_SECRET";

    private SourceArgument() {}

    /** Returns the named connection, or empty if the argument is a table's path. */
    static Optional<SourceConnection> find(String typed, Sources sources) {
        String text = Typed.bare(typed);
        if (text.toLowerCase(Locale.ROOT).startsWith(SourceConnection.PREFIX)) {
            String name = text.substring(SourceConnection.PREFIX.length());
            return Optional.of(sources.named(name).orElseThrow(() -> unknown("problem.source.unknown", name, sources)));
        }
        if (text.contains("/") || text.contains("\\")) {
            return Optional.empty();
        }
        Optional<SourceConnection> named = sources.named(text);
        boolean exists = new File(text).exists();
        if (named.isPresent() && new File(text, TableLocation.LOG_FOLDER).exists()) {
            throw Problem.usage("problem.source.ambiguous", text);
        }
        if (named.isEmpty() && !exists && !sources.all().isEmpty() && text.matches("[^~%$]+")) {
            throw unknown("problem.source.notFound", text, sources);
        }
        return named;
    }

    private static Problem unknown(String key, String name, Sources sources) {
        return Problem.of(
                key,
                name,
                sources.all().size(),
                sources.all().stream().map(SourceConnection::name).collect(joining(", ")));
    }

    static Link open(SourceConnection connection, Context context) {
        String secret = context.engine().connections().environment().getOrDefault(SECRET, "");
        return context.sources().open(connection, secret.isEmpty() ? Optional.empty() : Optional.of(secret));
    }
}
