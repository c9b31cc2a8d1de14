package app.tidemark.cli;

import app.tidemark.model.Problem;
import app.tidemark.storage.ClassArchive;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Creates the installed app's class-data sharing archive. */
@Command(name = "prepare")
final class PrepareCommand extends Subcommand {
    @Override
    public Integer call() {
        ClassArchive.ofThisApp()
                .orElseThrow(() -> Problem.of("problem.archive.none"))
                .make();
        return ExitCode.OK;
    }
}
