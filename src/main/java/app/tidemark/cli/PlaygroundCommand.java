package app.tidemark.cli;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Text;
import app.tidemark.storage.TypedPath;
import app.tidemark.teach.Playground;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** Creates the playground table in a folder. */
@Command(name = "playground")
final class PlaygroundCommand extends Subcommand {

    @Parameters(paramLabel = "DIR", descriptionKey = "playground.folder")
    private String folder = "";

    @Override
    public Integer call() {
        Playground playground = new Playground(context().engine(), context().changes(), TypedPath.toCreate(folder));
        if (playground.exists()) {
            terminal().say(Text.of("cli.playground.already"));
        }
        terminal().result(playground.create(new Cancellation(), share -> {}).toString());
        return ExitCode.OK;
    }
}
