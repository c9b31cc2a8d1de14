package app.tidemark.cli;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.engine.SparkEngine;
import app.tidemark.source.SourceRegistry;
import app.tidemark.stream.manager.TailManager;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The services that the subcommands use.
 *
 * @param openWindow opens the window, on a path if one is given, and returns when it is closed
 */
public record CliContext(
        String version,
        Terminal terminal,
        SparkEngine engine,
        ChangeFeedService changes,
        TailManager tails,
        SourceRegistry sources,
        Path logFile,
        Consumer<Optional<String>> openWindow) {}
