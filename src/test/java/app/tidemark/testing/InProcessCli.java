package app.tidemark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.cli.Cli;
import app.tidemark.cli.CliContext;
import app.tidemark.cli.Terminal;
import app.tidemark.source.SourceRegistry;
import app.tidemark.stream.manager.TailManager;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The command line, run in this process on the shared Spark. */
public record InProcessCli(Path home, SourceRegistry sources) {
    public InProcessCli(Path home) {
        this(home, TestSpark.noSources());
    }

    public record Result(int status, List<String> out, String err) {}

    public Result run(String... arguments) {
        return runWithInput("", new ByteArrayOutputStream(), arguments);
    }

    public Result runWithInput(String answer, OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(out, err, new ByteArrayInputStream(answer.getBytes(UTF_8)), false);
        try (TailManager tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, home.resolve("managed"))) {
            int status = new Cli(new CliContext(
                            "1.2.3",
                            terminal,
                            TestSpark.ENGINE,
                            TestSpark.CHANGES,
                            tails,
                            sources,
                            home.resolve("log"),
                            path -> new PrintStream(out, true, UTF_8).println("window " + path)))
                    .run(arguments);
            assertThat(err.toString(UTF_8)).doesNotContain("\tat ", "Exception");
            return new Result(
                    status,
                    out instanceof ByteArrayOutputStream bytes
                            ? bytes.toString(UTF_8).lines().toList()
                            : List.of(),
                    err.toString(UTF_8));
        }
    }

    /** Runs a command on a table. The output omits the table's path and timestamps, which differ between copies. */
    public Result runOnTable(Object table, String command, String... options) {
        Result result = run(Stream.concat(Stream.of(command, table.toString(), "--format", "jsonl"), Stream.of(options))
                .toArray(String[]::new));
        return new Result(
                result.status(),
                result.out().stream().map(InProcessCli::withoutTimestamps).toList(),
                result.err().replace(table.toString(), "TABLE"));
    }

    public static String withoutTimestamps(String json) {
        return json.replaceAll("\"\\w*timestamp\":\"[^\"]*\"", "");
    }
}
