package app.tidemark.cli;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.ClassDataArchive;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Creates the installed app's class-data sharing archive. */
@Command(name = "prepare")
final class PrepareCommand extends Subcommand {
    @Override
    public Integer call() {
        ClassDataArchive.ofThisApp()
                .orElseThrow(() -> ErrorCode.ARCHIVE_NONE.exception())
                .make();
        return ExitCode.OK;
    }
}
