package app.tidemark.benchmark;

import app.tidemark.log.TableLog;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableRef;
import app.tidemark.testing.SparkCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a net view, a diff and a mirror of 20 million rows on a standalone master with two workers. */
record ClusterBenchmark(Path folder, String app, BenchmarkReport report) {
    private static final long TABLE_ROWS = 16_000_000;

    void run() throws Exception {
        Path work = folder.resolve("work");
        LocalFiles.deleteTree(work);
        Path home = Files.createDirectories(work.resolve("private/home"));
        String table = folder.resolve("tables/daily-20").toString();
        try (SparkCluster cluster = new SparkCluster(work.resolve("spark"), "-XX:+UseParallelGC")) {
            cluster.addWorker(work.resolve("private"));
            cluster.addWorker(work.resolve("private"));
            Path net = work.resolve("net.parquet");
            measure("net", home, cluster, "changes", table, "--view", "net", "--output", net.toString());
            requireAllRows(Stream.of(new LocalPath(net)));

            TableRef mirror = TableRef.local(work.resolve("mirror"));
            measure(
                    "mirror",
                    home,
                    cluster,
                    "tail",
                    table,
                    "--from",
                    "0",
                    "--until-caught-up",
                    "--key",
                    "id",
                    "--mirror-to",
                    mirror.toString());
            TableLog log = new TableLog(mirror);
            requireAllRows(log.filesOf(log.refresh().latest().version()).added().stream());
            measure(
                    "diff",
                    home,
                    cluster,
                    "diff",
                    folder.resolve("tables/source-20").toString(),
                    folder.resolve("tables/copy-20").toString());
        }
    }

    private void measure(String figure, Path home, SparkCluster cluster, String... arguments) throws Exception {
        List<String> words = new ArrayList<>(List.of(app));
        words.addAll(List.of(arguments));
        words.addAll(List.of("--master", cluster.url()));
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx1g");
        CommandRun run = CommandRun.of(command, home);
        // The text has two lines of header.
        if (figure.equals("diff") && run.lines() != BenchmarkTables.DIFFERING_ROWS + 2) {
            throw new IllegalStateException("The diff printed " + run.lines() + " lines");
        }
        report.add("cluster " + figure + "-scratch", run.scratchBytes() / 1e6);
        report.add("cluster " + figure + "-wall", run.wallMillis());
        report.add("cluster " + figure + "-driver-cpu", run.cpuMillis());
    }

    private static void requireAllRows(Stream<? extends StoragePath> files) throws IOException {
        long rows = 0;
        for (StoragePath path : files.toList()) {
            try (ParquetFile file = new ParquetFile(path, 0)) {
                rows += file.rowGroups().stream()
                        .mapToLong(group -> group.getRowCount())
                        .sum();
            }
        }
        if (rows != TABLE_ROWS) {
            throw new IllegalStateException("The cluster wrote " + rows + " rows instead of " + TABLE_ROWS);
        }
    }
}
