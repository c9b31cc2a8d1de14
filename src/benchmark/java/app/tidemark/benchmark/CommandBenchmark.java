package app.tidemark.benchmark;

import app.tidemark.storage.LocalFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Measures the processor time of whole commands that ask a small question of a large table. */
record CommandBenchmark(Path folder, String app, String python, boolean hasDeltaRs, BenchmarkReport report) {
    private static final int RUNS = 5;
    private static final String DELTA_RS = """
            import sys
            from deltalake import DeltaTable
            feed = DeltaTable(sys.argv[1]).load_cdf(starting_version=int(sys.argv[2]), predicate=sys.argv[3] or None)
            print("row\\n" * feed.read_all().num_rows, end="")
            """;

    void run(BiFunction<Class<?>, List<String>, ProcessBuilder> java) throws Exception {
        for (Map.Entry<String, String> size :
                Map.of("2", "id = 1357926", "20", "id = 13579246").entrySet()) {
            String table = "daily-" + size.getKey();
            String where = size.getValue();
            measure("raw-" + size.getKey(), 3, table, "--where", where);
            measure("paired-" + size.getKey(), 2, table, "--where", where, "--view", "paired");
            measure("net-" + size.getKey(), 1, table, "--where", where, "--view", "net");
            time("row-" + size.getKey(), 2, RUNS, "row", path(table), "--key", where);
            deltaRs("raw-" + size.getKey(), 3, table, 0, where);
            record(
                    "spark raw-" + size.getKey(),
                    3,
                    1,
                    java.apply(PlainSpark.class, List.of(path(table), "where", "0", where)));
        }
        for (int commits : List.of(5_000, 50_000)) {
            String last = String.valueOf(commits - 1);
            measure("last-" + commits, 2, "commits-" + commits, "--from", last);
            deltaRs("last-" + commits, 2, "commits-" + commits, commits - 1, "");
            record(
                    "spark last-" + commits,
                    2,
                    1,
                    java.apply(PlainSpark.class, List.of(path("commits-" + commits), "where", last, "true")));
        }
        measure("small", 3, "small", "--from", "1");
        measure("vectors", 3, "vectors", "--from", "1");
        measure("reconstruct", 46, "vectors-feed-off", "--from", "1", "--reconstruct");
    }

    private String path(String table) {
        return folder.resolve("tables").resolve(table).toString();
    }

    void runDiffs() throws Exception {
        time("diff-shared", 1, RUNS, "diff", path("source-20"), "--old", "0");
        time("diff-one-file", 1, RUNS, "diff", path("source-one-file"), "--old", "0");
        time("diff-unrelated", BenchmarkTables.DIFFERING_ROWS, 1, "diff", path("source-20"), path("copy-20"));
    }

    private void measure(String figure, int rows, String table, String... options) throws Exception {
        time(
                figure,
                rows,
                RUNS,
                Stream.concat(Stream.of("changes", path(table)), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void time(String figure, int rows, int runs, String... arguments) throws Exception {
        List<String> words = new ArrayList<>(List.of(app));
        words.addAll(List.of(arguments));
        words.addAll(List.of("--format", "jsonl"));
        ProcessBuilder command = new ProcessBuilder(words);
        if (arguments[0].equals("diff")) {
            command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx2g");
        }
        record("tidemark " + figure, rows, runs, command);
    }

    private void deltaRs(String figure, int rows, String table, int from, String where) throws Exception {
        if (hasDeltaRs) {
            record(
                    "delta-rs " + figure,
                    rows,
                    RUNS,
                    new ProcessBuilder(python, "-c", DELTA_RS, path(table), "" + from, where));
        }
    }

    private void record(String name, int rows, int runs, ProcessBuilder command) throws Exception {
        for (int i = 0; i < runs; i++) {
            LocalFiles.deleteTree(folder.resolve("work"));
            CommandRun run = CommandRun.of(command, Files.createDirectories(folder.resolve("work")));
            if (run.lines() != rows) {
                throw new IllegalStateException(name + " printed " + run.lines() + " rows instead of " + rows);
            }
            report.add(name, run.cpuMillis());
            report.add(name + "-wall", run.wallMillis());
            report.add(name + "-scratch", run.scratchBytes() / 1e6);
        }
    }
}
