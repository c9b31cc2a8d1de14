package app.tidemark.engine;

import static java.util.Objects.requireNonNull;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.TableLocation;
import java.io.File;
import java.io.InvalidClassException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.sql.SparkSession;

/** Connects to a standalone cluster, and fails early in the cases where Spark itself would wait for ever. */
final class Cluster {
    private static final Duration EXECUTOR_WAIT = Duration.ofSeconds(60);
    private static final String VERSION = Engine.sparkVersion();

    private Cluster() {}

    /** An executor's Spark version and class path. */
    private record Executor(String version, List<String> classPath) implements Serializable {}

    private record Describe() implements Function<Integer, Executor> {
        @Override
        public Executor call(Integer task) {
            return new Executor(
                    org.apache.spark.package$.MODULE$.SPARK_VERSION(),
                    List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        }
    }

    private record Sees(String path) implements Function<Integer, Boolean> {
        @Override
        public Boolean call(Integer task) {
            return new File(path).exists();
        }
    }

    static SparkSession join(
            String master,
            Map<String, String> given,
            java.util.function.Function<Map<String, String>, SparkSession> create) {
        Map<String, String> properties = new HashMap<>(given);
        // Executors can most likely reach this machine at the address from which it reaches the master.
        String own = Master.reach(master).getHostAddress();
        properties.putIfAbsent("spark.driver.host", own);
        properties.putIfAbsent("spark.driver.bindAddress", own);
        properties.merge("spark.jars", Jars.own().toUri().toString(), (theirs, ours) -> theirs + "," + ours);
        org.apache.spark.util.Utils.setCustomHostname(own);
        Master.greet(master, properties, VERSION);
        SparkSession spark;
        try {
            spark = create.apply(properties);
        } catch (IllegalArgumentException | IllegalStateException | NullPointerException e) {
            // Spark stops itself when no master accepts it, and then fails with one of these exceptions.
            throw Problem.of("problem.cluster.refused", master, VERSION, Failures.gist(e))
                    .causedBy(e);
        }
        try {
            awaitExecutor(spark, master, requireNonNull(properties.get("spark.driver.host")));
            Executor executor = onExecutors(spark, new Describe(), 1).get(0);
            if (!executor.version().equals(VERSION)) {
                throw Problem.of("problem.cluster.version", master, VERSION, executor.version());
            }
            Jars.shipMissing(spark, executor.classPath());
            return spark;
        } catch (Exception e) {
            spark.stop();
            if (ExceptionUtils.getStackTrace(e).contains(InvalidClassException.class.getName())) {
                throw Problem.of("problem.cluster.otherVersion", master, VERSION)
                        .causedBy(e);
            }
            throw e;
        }
    }

    private static void awaitExecutor(SparkSession spark, String master, String driver) {
        Instant deadline = Instant.now().plus(EXECUTOR_WAIT);
        // The list of executors includes the driver.
        while (spark.sparkContext().isStopped()
                || spark.sparkContext().statusTracker().getExecutorInfos().length < 2) {
            if (spark.sparkContext().isStopped() || Instant.now().isAfter(deadline)) {
                throw Problem.of("problem.cluster.noExecutor", master, VERSION, driver);
            }
            new Cancellation().pause(Duration.ofMillis(100));
        }
    }

    static void requireSeen(SparkSession spark, Path path) {
        int tasks = 2 * spark.sparkContext().defaultParallelism();
        if (onExecutors(spark, new Sees(path.toString()), tasks).contains(false)) {
            throw Problem.of(
                    "problem.cluster.pathNotShared",
                    spark.sparkContext().master(),
                    path.endsWith(TableLocation.LOG_FOLDER) ? String.valueOf(path.getParent()) : path);
        }
    }

    private static <T> List<T> onExecutors(SparkSession spark, Function<Integer, T> task, int tasks) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(Collections.nCopies(tasks, 0), tasks)
                .map(task)
                .collect();
    }
}
