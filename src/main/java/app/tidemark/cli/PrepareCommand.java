package app.tidemark.cli;

import app.tidemark.model.Problem;
import app.tidemark.storage.ClassArchive;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Makes the installed app's class-data archive. */
@CommandLine.Command(name = "prepare")
final class PrepareCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        ClassArchive.ofThisApp()
                .orElseThrow(() -> Problem.of("problem.archive.none"))
                .make();
        return Exit.COMPLETE;
    }
}
