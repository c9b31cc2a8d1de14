package app.tidemark.engine;

import static java.util.Objects.requireNonNull;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.storage.TableRef;
import java.io.File;
import java.io.InvalidClassException;
import java.io.Serializable;
import java.nio.file.Files;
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
final class ClusterConnector {
    private static final Duration EXECUTOR_WAIT = Duration.ofSeconds(60);
    private static final String VERSION = SparkEngine.sparkVersion();

    private ClusterConnector() {}

    /** An executor's Spark version and class path. */
    private record ExecutorInfo(String version, List<String> classPath) implements Serializable {}

    private record DescribeExecutor() implements Function<Integer, ExecutorInfo> {
        @Override
        public ExecutorInfo call(Integer task) {
            return new ExecutorInfo(
                    org.apache.spark.package$.MODULE$.SPARK_VERSION(),
                    List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        }
    }

    private record PathExists(String path) implements Function<Integer, Boolean> {
        @Override
        public Boolean call(Integer task) {
            return new File(path).exists();
        }
    }

    static SparkSession connect(
            String master,
            Map<String, String> given,
            java.util.function.Function<Map<String, String>, SparkSession> create) {
        Map<String, String> properties = new HashMap<>(given);
        // Executors can most likely reach this machine at the address from which it reaches the master.
        String own = MasterStatusClient.localAddressTo(master).getHostAddress();
        properties.putIfAbsent("spark.driver.host", own);
        properties.putIfAbsent("spark.driver.bindAddress", own);
        properties.merge(
                "spark.jars", ExecutorJars.applicationJar().toUri().toString(), (theirs, ours) -> theirs + "," + ours);
        org.apache.spark.util.Utils.setCustomHostname(own);
        MasterStatusClient.checkStatus(master, properties, VERSION);
        SparkSession spark;
        try {
            spark = create.apply(properties);
        } catch (IllegalArgumentException | IllegalStateException | NullPointerException e) {
            // Spark stops itself when no master accepts it, and then fails with one of these exceptions.
            throw ErrorCode.CLUSTER_REFUSED
                    .exception(master, VERSION, ExceptionTranslator.rootCauseMessage(e))
                    .causedBy(e);
        }
        try {
            awaitExecutor(spark, master, requireNonNull(properties.get("spark.driver.host")));
            ExecutorInfo executor =
                    runOnExecutors(spark, new DescribeExecutor(), 1).get(0);
            if (!executor.version().equals(VERSION)) {
                throw ErrorCode.CLUSTER_VERSION.exception(master, VERSION, executor.version());
            }
            ExecutorJars.shipMissing(spark, executor.classPath());
            return spark;
        } catch (Exception e) {
            spark.stop();
            if (ExceptionUtils.getStackTrace(e).contains(InvalidClassException.class.getName())) {
                throw ErrorCode.CLUSTER_OTHER_VERSION.exception(master, VERSION).causedBy(e);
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
                throw ErrorCode.CLUSTER_NO_EXECUTOR.exception(master, VERSION, driver);
            }
            new Cancellation().pause(Duration.ofMillis(100));
        }
    }

    static void requireVisibleToExecutors(SparkSession spark, Path path) {
        int tasks = 2 * spark.sparkContext().defaultParallelism();
        if (runOnExecutors(spark, new PathExists(path.toString()), tasks).contains(false)) {
            throw ErrorCode.CLUSTER_PATH_NOT_SHARED.exception(
                    spark.sparkContext().master(),
                    path.endsWith(TableRef.LOG_FOLDER) ? String.valueOf(path.getParent()) : path);
        }
    }

    private record IsWritable(String path) implements Function<Integer, Boolean> {
        @Override
        public Boolean call(Integer task) {
            return Files.isWritable(Path.of(path));
        }
    }

    static boolean isWritableByExecutors(SparkSession spark, Path folder) {
        int tasks = 2 * spark.sparkContext().defaultParallelism();
        return !runOnExecutors(spark, new IsWritable(folder.toString()), tasks).contains(false);
    }

    private static <T> List<T> runOnExecutors(SparkSession spark, Function<Integer, T> task, int tasks) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(Collections.nCopies(tasks, 0), tasks)
                .map(task)
                .collect();
    }
}
