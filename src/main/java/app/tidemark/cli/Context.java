package app.tidemark.cli;

import app.tidemark.changes.Changes;
import app.tidemark.engine.Engine;
import app.tidemark.source.Sources;
import app.tidemark.stream.Tails;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The services that the subcommands use.
 *
 * @param window opens the window, on a path if one is given, and returns when it is closed
 */
public record Context(
        String version,
        Terminal terminal,
        Engine engine,
        Changes changes,
        Tails tails,
        Sources sources,
        Path logFile,
        Consumer<Optional<String>> window) {}
