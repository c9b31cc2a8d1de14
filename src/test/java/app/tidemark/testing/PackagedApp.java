package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.settings.AppFolders;
import app.tidemark.settings.JsonFileStore;
import app.tidemark.tail.SourceConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the packaged program as its own process, with no display and nothing on the PATH. */
public record PackagedApp(Path home, List<String> javaOptions) {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    /** Quicker to start, for processes that live a few seconds. */
    public static final List<String> QUICK =
            List.of("-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    public record Result(int status, String out, String err) {}

    /** From the Linux app image that {@code tidemark.image} names, or else from the jar. */
    public ProcessBuilder command(Object... arguments) {
        String image = System.getProperty("tidemark.image", "");
        if (image.isEmpty()) {
            return java(
                    JAVA, Stream.concat(Stream.of("-jar", System.getProperty("tidemark.jar")), Stream.of(arguments)));
        }
        // Its runtime has only some of Java's modules, and its class-data archive halves each start.
        Path lib = Path.of(image, "lib");
        return java(
                lib.resolve("runtime/bin/java").toString(),
                Stream.concat(
                        Stream.of(
                                "-XX:+UseG1GC",
                                "-XX:SharedArchiveFile=" + lib.resolve("app/tidemark.jsa"),
                                "-jar",
                                lib.resolve("app/tidemark.jar")),
                        Stream.of(arguments)));
    }

    /** Another main class, on the tests' own class path. */
    public ProcessBuilder main(Class<?> main, Object... arguments) {
        Stream<String> inherited =
                java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .filter(flag -> flag.startsWith("--add-opens"));
        return java(
                JAVA,
                Stream.of(
                                inherited,
                                Stream.of(
                                        "-Dtidemark.logs=" + home,
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        main.getName()),
                                Stream.of(arguments))
                        .flatMap(part -> part));
    }

    private ProcessBuilder java(String java, Stream<?> arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.of(Stream.of(java), javaOptions.stream(), arguments)
                .flatMap(part -> part)
                .map(String::valueOf)
                .toList());
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        builder.environment().keySet().removeIf(name -> name.matches("(AWS|AZURE|DBUS)_.*"));
        builder.environment().putAll(Map.of("PATH", "", "TIDEMARK_HOME", home.toString()));
        return builder;
    }

    public Result run(Object... arguments) throws IOException, InterruptedException {
        return runWith(Map.of(), arguments);
    }

    public Result runWith(Map<String, String> variables, Object... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = command(arguments);
        command.environment().putAll(variables);
        Path out = Files.createTempFile(Files.createDirectories(home), "out", null);
        Path err = Files.createTempFile(home, "err", null);
        Process process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(15, TimeUnit.MINUTES)).as("ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        // A newer JDK has remarks of its own about Spark's use of Unsafe.
        return new Result(
                process.exitValue(),
                Files.readString(out),
                Files.readString(err).replaceAll("(?m)^WARNING: .*\\R", ""));
    }

    /** Saves a connection under its kind's name, as the window would. */
    public void save(String kind, Map<String, String> settings) {
        JsonFileStore.sources(AppFolders.under(home))
                .update(all -> new SourceConnection.All(Stream.concat(
                                all.connections().stream(), Stream.of(new SourceConnection(kind, kind, kind, settings)))
                        .toList()));
    }
}
