package app.tidemark.cli;

import app.tidemark.error.TidemarkException;
import app.tidemark.storage.ClassDataArchive;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Creates the installed app's class-data sharing archive. */
@Command(name = "prepare")
final class PrepareCommand extends Subcommand {
    @Override
    public Integer call() {
        ClassDataArchive.ofThisApp()
                .orElseThrow(() -> TidemarkException.of("problem.archive.none"))
                .make();
        return ExitCode.OK;
    }
}
