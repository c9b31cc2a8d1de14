package app.tidemark.cli;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Text;
import app.tidemark.storage.TypedPath;
import app.tidemark.teach.Playground;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Makes the sample table in a folder. */
@Command(name = "playground")
final class PlaygroundCommand implements Callable<Integer> {
    private final Context context;

    @Parameters(paramLabel = "DIR", descriptionKey = "playground.folder")
    private String folder = "";

    PlaygroundCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() {
        Playground playground = new Playground(context.engine(), context.changes(), TypedPath.toCreate(folder));
        if (playground.exists()) {
            context.terminal().say(Text.of("cli.playground.already"));
        }
        context.terminal()
                .result(playground.create(new Cancellation(), share -> {}).toString());
        return Exit.COMPLETE;
    }
}
