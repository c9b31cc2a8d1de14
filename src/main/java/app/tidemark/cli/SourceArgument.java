package app.tidemark.cli;

import static java.util.stream.Collectors.joining;

import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.source.SourceRegistry;
import app.tidemark.storage.TableRef;
import app.tidemark.tail.SourceConnection;
import app.tidemark.text.UserInput;
import java.io.File;
import java.util.Locale;
import java.util.Optional;

/** Decides whether the argument of {@code tail} names a saved connection or a table. */
final class SourceArgument {

    private SourceArgument() {}

    /** Returns the named connection, or empty if the argument is a table's path. */
    static Optional<SourceConnection> find(String typed, SourceRegistry sources) {
        String text = UserInput.clean(typed);
        if (text.toLowerCase(Locale.ROOT).startsWith(SourceConnection.PREFIX)) {
            String name = text.substring(SourceConnection.PREFIX.length());
            return Optional.of(sources.named(name).orElseThrow(() -> unknown(ErrorCode.SOURCE_UNKNOWN, name, sources)));
        }
        if (text.contains("/") || text.contains("\\")) {
            return Optional.empty();
        }
        Optional<SourceConnection> named = sources.named(text);
        boolean exists = new File(text).exists();
        if (named.isPresent() && new File(text, TableRef.LOG_FOLDER).exists()) {
            throw ErrorCode.SOURCE_AMBIGUOUS.exception(text);
        }
        if (named.isEmpty() && !exists && !sources.all().isEmpty() && text.matches("[^~%$]+")) {
            throw unknown(ErrorCode.SOURCE_NOT_FOUND, text, sources);
        }
        return named;
    }

    private static TidemarkException unknown(ErrorCode code, String name, SourceRegistry sources) {
        return code.exception(
                name,
                sources.all().size(),
                sources.all().stream().map(SourceConnection::name).collect(joining(", ")));
    }
}
