package app.tidemark.cli;

import app.tidemark.engine.Failures;
import app.tidemark.model.EngineSettings;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.model.Typed;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs one command line. With no verb, it opens the window. */
@Command(name = "tidemark", mixinStandardHelpOptions = true, scope = CommandLine.ScopeType.INHERIT, sortOptions = false)
public final class Cli implements Callable<Integer> {
    private static final Set<String> POINT_TO_LOG =
            Set.of("problem.unexpected", "problem.read.bug", "problem.delta", "problem.spark.start");

    private final Context context;

    @Parameters(arity = "0..1", paramLabel = "TABLE|FOLDER", descriptionKey = "place")
    private @Nullable String place;

    @CommandLine.Option(
            names = "--master",
            paramLabel = "URL|local",
            descriptionKey = "master",
            scope = CommandLine.ScopeType.INHERIT)
    private @Nullable String master;

    public Cli(Context context) {
        this.context = context;
    }

    public int run(String... arguments) {
        Map<String, Supplier<Object>> verbs = verbs();
        String first = arguments.length == 0 ? "" : arguments[0].toLowerCase(Locale.ROOT);
        // Reading every verb's options would take a tenth of the time to the first rows.
        if (verbs.containsKey(first)) {
            return parse(List.of(verbs.get(first)), arguments);
        }
        if (arguments.length > 1 || first.startsWith("-")) {
            return parse(verbs.values(), arguments);
        }
        place = arguments.length == 0 ? null : arguments[0];
        try {
            return call();
        } catch (Exception | OutOfMemoryError | StackOverflowError | LinkageError e) {
            return fail(e);
        }
    }

    private Map<String, Supplier<Object>> verbs() {
        Map<String, Supplier<Object>> verbs = new LinkedHashMap<>();
        verbs.put("history", () -> new HistoryCommand(context));
        verbs.put("changes", () -> new ChangesCommand(context));
        verbs.put("feed", () -> new FeedCommand(context));
        verbs.put("tail", () -> new TailCommand(context));
        verbs.put("checkpoint", () -> new CheckpointCommand(context));
        verbs.put("playground", () -> new PlaygroundCommand(context));
        verbs.put("prepare", PrepareCommand::new);
        return verbs;
    }

    private int parse(Collection<Supplier<Object>> verbs, String... arguments) {
        Terminal terminal = context.terminal();
        CommandLine line = new CommandLine(this);
        verbs.forEach(verb -> line.addSubcommand(verb.get()));
        line.setResourceBundle(Text.bundle("app.tidemark.help"))
                .setExecutionStrategy(this::execute)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOptionsCaseInsensitive(true)
                .setSubcommandsCaseInsensitive(true)
                .setUsageHelpWidth(100)
                .setOut(new PrintWriter(terminal.out(), true))
                .setErr(terminal.err())
                .setParameterExceptionHandler((mistake, given) -> wrongUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure));
        String version = Text.of("app.name") + " " + context.version();
        Stream.concat(Stream.of(line), line.getSubcommands().values().stream())
                .forEach(command -> command.getCommandSpec().version(version));
        try {
            return line.execute(arguments);
        } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
            return fail(e);
        }
    }

    private int execute(CommandLine.ParseResult parsed) {
        if (master != null) {
            try {
                EngineSettings saved = context.engine().settings();
                String url = Typed.bare(master).equalsIgnoreCase("local") ? "" : EngineSettings.parseMaster(master);
                // Cores and memory mean something else on the other side.
                context.engine()
                        .use(
                                url.isEmpty() != saved.usesCluster()
                                        ? saved.withMaster(url)
                                        : new EngineSettings(url, 0, 0, saved.properties()));
            } catch (Problem problem) {
                return fail(problem);
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    @Override
    public Integer call() {
        context.window().accept(Optional.ofNullable(place));
        return Exit.COMPLETE;
    }

    private int wrongUsage(CommandLine.ParameterException mistake) {
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        boolean badVerb =
                place != null && mistake instanceof CommandLine.UnmatchedArgumentException && !command.contains(" ");
        context.terminal()
                .say(Text.of(
                        "cli.problem",
                        badVerb
                                ? Text.of("cli.unknownVerb", String.valueOf(place))
                                : String.valueOf(mistake.getMessage())));
        context.terminal().say(Text.of("cli.seeHelp", command));
        return Exit.WRONG_USAGE;
    }

    private int fail(Throwable failure) {
        Problem problem = Failures.explain(failure);
        // A reader such as head has all that it wants, which is no news to the user.
        if (!problem.key().equals("problem.output.closed")) {
            context.terminal().say(Text.of("cli.problem", problem.what()));
            context.terminal().say(problem.nextStep());
        }
        if (POINT_TO_LOG.contains(problem.key())) {
            context.terminal().say(Text.of("cli.logFile", context.logFile()));
        }
        return problem.isWrongUsage() ? Exit.WRONG_USAGE : Exit.FAILED;
    }
}
