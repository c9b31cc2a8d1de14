package app.tidemark;

import app.tidemark.changes.Changes;
import app.tidemark.cli.Cli;
import app.tidemark.cli.Context;
import app.tidemark.cli.Terminal;
import app.tidemark.edit.FeedSwitch;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Failures;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.model.Threads;
import app.tidemark.settings.AppFolders;
import app.tidemark.settings.SettingsStore;
import app.tidemark.settings.StoredFile;
import app.tidemark.source.Sources;
import app.tidemark.storage.Scratch;
import app.tidemark.storage.remote.Connections;
import app.tidemark.storage.remote.Keychain;
import app.tidemark.stream.Tails;
import app.tidemark.teach.Playground;
import app.tidemark.ui.AppWindow;
import app.tidemark.ui.common.Services;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;

/** Builds the parts and hands them to the window or the command line. */
public final class Main {
    private static final int EXIT_SECONDS = 6;

    private Main() {}

    public static void main(String[] arguments) {
        AppFolders folders;
        try {
            folders = AppFolders.of(System.getenv(), System.getProperty("os.name"), System.getProperty("user.home"));
        } catch (Problem problem) {
            System.err.println(Text.of("cli.problem", problem.inFull()));
            System.exit(1);
            return;
        }
        System.exit(run(folders, arguments));
    }

    private static int run(AppFolders folders, String[] arguments) {
        CompletableFuture<Void> routed = routeLogging(folders);
        String version = Failures.appVersion();
        Scratch scratch = new Scratch(folders.scratch());
        Keychain keychain = Keychain.ofSystem();
        Sources sources = new Sources(StoredFile.sources(folders), keychain);
        Engine engine = new Engine(
                scratch,
                new Connections(StoredFile.connections(folders), keychain, System.getenv(), folders.logCopies()),
                StoredFile.engine(folders));
        Changes changes = new Changes(engine, scratch);
        Tails tails = new Tails(engine, scratch, folders.checkpoints());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            tails.close();
            engine.close();
            scratch.close();
        }));

        Terminal terminal = Terminal.ofProcess();
        // Only results go to standard output, whatever a library prints.
        System.setOut(System.err);
        Consumer<Optional<String>> window = path -> {
            routed.join();
            AppWindow.run(
                    new Services(
                            version,
                            folders,
                            new SettingsStore(folders.settingsFile()),
                            engine,
                            changes,
                            tails,
                            sources,
                            new FeedSwitch(engine),
                            new Playground(engine, changes, folders.playground())),
                    path);
            // With its window gone, nothing could tell the user that the process is stuck.
            CompletableFuture.delayedExecutor(EXIT_SECONDS, TimeUnit.SECONDS, Runnable::run)
                    .execute(() -> Runtime.getRuntime().halt(0));
        };
        return new Cli(new Context(version, terminal, engine, changes, tails, sources, folders.logFile(), window))
                .run(arguments);
    }

    /** In the background, since starting the logger takes as long as all the rest of a small read. */
    private static CompletableFuture<Void> routeLogging(AppFolders folders) {
        System.setProperty("tidemark.logs", folders.logs().toString());
        System.setProperty("log4j2.statusLoggerLevel", "OFF");
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> Failures.explain(failure));
        CompletableFuture<Void> routed = new CompletableFuture<>();
        Threads.daemon("log-start")
                .newThread(() -> {
                    SLF4JBridgeHandler.removeHandlersForRootLogger();
                    SLF4JBridgeHandler.install();
                    routed.complete(null);
                    LoggerFactory.getLogger(Main.class);
                })
                .start();
        return routed;
    }
}
