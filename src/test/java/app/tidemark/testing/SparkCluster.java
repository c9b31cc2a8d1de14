package app.tidemark.testing;

import static app.tidemark.testing.Polling.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.storage.LocalFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A standalone master and its workers, each in its own process. They have Spark's libraries and none of Delta's, the
 * stores' or Tidemark's, as a cluster from Spark's own download would.
 */
public final class SparkCluster implements AutoCloseable {
    private final Path home;
    private final String jvmOptions;
    private final List<ServerProcess> servers = new ArrayList<>();
    private final int port = ServerProcess.freePort();

    /** A cluster that starts quickly, and is slow on large jobs. */
    public SparkCluster(Path home) throws IOException {
        this(home, "-XX:TieredStopAtLevel=1");
    }

    public SparkCluster(Path home, String jvmOptions) throws IOException {
        this.home = home;
        this.jvmOptions = jvmOptions;
        Path libraries = Path.of(System.getProperty("tidemark.jar")).resolveSibling("lib");
        List<String> names = LocalFiles.namesIn(libraries);
        String aws = names.stream()
                .filter(name -> name.matches("s3-\\d.*"))
                .findFirst()
                .orElseThrow()
                .substring(2);
        Files.createDirectories(home.resolve("jars"));
        for (String name : names) {
            if (!name.endsWith(aws)
                    && !name.matches("(delta|unitycatalog|hadoop-a|httpc|reactive|javafx|jna|picocli|jspecify"
                            + "|spark-sql-kafka|spark-token|kafka|mssql|azure|reactor|micrometer).*")) {
                Files.createSymbolicLink(home.resolve("jars").resolve(name), libraries.resolve(name));
            }
        }
        Files.createFile(home.resolve("RELEASE"));
        start(List.of(), "master.Master", port);
    }

    /** Whether this system lets a process have a view of the files of its own. */
    public static boolean canHide() throws InterruptedException {
        try {
            return new ProcessBuilder("unshare", "-rm", "mount", "-t", "tmpfs", "none", "/mnt")
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            return false;
        }
    }

    /** @param hidden a folder that is empty for the worker and its executors, as on another machine */
    public void addWorker(Path hidden) throws IOException, InterruptedException {
        List<String> view = canHide()
                ? List.of("unshare", "-rm", "sh", "-c", "mount -t tmpfs none \"$0\" && exec \"$@\"", hidden.toString())
                : List.of();
        Path output = home.resolve("output-" + servers.size());
        start(
                view,
                "worker.Worker",
                ServerProcess.freePort(),
                "--cores",
                "1",
                "--memory",
                "1g",
                "--work-dir",
                home.resolve("work-" + servers.size()).toString(),
                url());
        eventually(() -> assertThat(output).content().contains("Successfully registered"));
    }

    private void start(List<String> before, String role, int own, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(Stream.of(
                        before,
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-Xmx256m",
                                "-Dspark.master.rest.enabled=false",
                                "-cp",
                                home.resolve("jars") + File.separator + "*",
                                "org.apache.spark.deploy." + role,
                                "--host",
                                ServerProcess.HOST,
                                "--port",
                                String.valueOf(own),
                                "--webui-port",
                                String.valueOf(ServerProcess.freePort())),
                        List.of(arguments))
                .flatMap(List::stream)
                .toList());
        command.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        ServerProcess.HOST,
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JAVA_TOOL_OPTIONS",
                        jvmOptions));
        servers.add(new ServerProcess(command, own, home.resolve("output-" + servers.size())));
    }

    public String url() {
        return "spark://" + ServerProcess.HOST + ":" + port;
    }

    /** All that the executors of a worker have logged. Workers count from 1. */
    public String logOf(int worker) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("work-" + worker))) {
            return files.filter(file -> file.endsWith("stderr"))
                    .map(file -> org.assertj.core.api.Assertions.contentOf(file.toFile()))
                    .collect(joining());
        }
    }

    @Override
    public void close() {
        servers.forEach(ServerProcess::close);
    }
}
