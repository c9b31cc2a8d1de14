package app.tidemark.cli;

import static java.util.Objects.requireNonNull;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.log.TableLog;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableLocator;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/**
 * The base class of the subcommands. To add one, write a subclass named after it, such as {@link HistoryCommand} for
 * {@code history}, list it in {@link Cli}, and put its help in {@code help.properties}.
 */
abstract class Subcommand implements Callable<Integer> {
    /** The exit status when some versions could not be read. It wins over {@link #FOUND}. */
    static final int INCOMPLETE = 3;

    /** The exit status when the command worked, and found what it was asked about. */
    static final int FOUND = 4;

    @ParentCommand
    private @Nullable Cli parent;

    CliContext context() {
        return requireNonNull(parent).context();
    }

    Terminal terminal() {
        return context().terminal();
    }

    /** Resolves a path or an address as the user typed it. */
    StoragePath resolve(String typed) {
        return PathParser.toOpen(typed, context().engine().connections(), new Cancellation());
    }

    TableLog openTable(String typed) {
        return new TableLog(TableLocator.require(resolve(typed)));
    }
}
