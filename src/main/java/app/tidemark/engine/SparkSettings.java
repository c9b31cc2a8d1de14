package app.tidemark.engine;

import app.tidemark.storage.hadoop.HadoopFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How Spark and Delta are set up for a desktop. */
final class SparkSettings {
    private static final String DELTA = "spark.databricks.delta.";

    private SparkSettings() {}

    static Map<String, String> local(Path scratch) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
        settings.put("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        HadoopFiles.SETTINGS.forEach((key, value) -> settings.put("spark.hadoop." + key, value));

        // No firewall prompt, nothing on the console, and nothing in the working folder, which may be read-only.
        settings.put("spark.driver.host", "127.0.0.1");
        settings.put("spark.driver.bindAddress", "127.0.0.1");
        settings.put("spark.ui.enabled", "false");
        settings.put("spark.ui.showConsoleProgress", "false");
        settings.put("spark.local.dir", scratch.toString());
        settings.put("spark.sql.warehouse.dir", HadoopFiles.nameOf(scratch.resolve("warehouse")));
        // A laptop that wakes from sleep has missed its heartbeats, and Spark would end the process for that.
        settings.put("spark.network.timeout", "3650d");
        settings.put("spark.executor.heartbeat.maxFailures", String.valueOf(Integer.MAX_VALUE));
        settings.put("spark.executor.killOnFatalError.depth", "0");

        // Sized for one machine and for days of small jobs.
        settings.put(
                "spark.sql.shuffle.partitions",
                String.valueOf(Runtime.getRuntime().availableProcessors()));
        settings.put(DELTA + "snapshotPartitions", "1");
        settings.put("spark.sql.artifact.isolation.enabled", "false");
        settings.put("spark.sql.sources.parallelPartitionDiscovery.threshold", String.valueOf(Integer.MAX_VALUE));
        settings.put("spark.sql.sources.parallelPartitionDiscovery.parallelism", "2");
        settings.put("spark.sql.ui.explainMode", "simple");
        // Spark words every plan for its web UI, even when that is off.
        settings.put("spark.sql.maxPlanStringLength", "0");
        settings.put("spark.sql.codegen.cache.maxEntries", "500");
        for (String kept : List.of(
                "spark.ui.retainedJobs",
                "spark.ui.retainedStages",
                "spark.ui.retainedTasks",
                "spark.sql.ui.retainedExecutions",
                "spark.sql.streaming.ui.retainedQueries",
                "spark.sql.streaming.numRecentProgressUpdates")) {
            settings.put(kept, "10");
        }

        settings.put("spark.sql.datetime.java8API.enabled", "true");

        // A path is only a path: ${…} is no variable, and @v1 no time travel.
        settings.put("spark.sql.variable.substitute", "false");
        settings.put(DELTA + "timeTravel.resolveOnIdentifier.enabled", "false");
        // Delta refuses versions over a week old even if their files are there. The timeline checks the files instead.
        settings.put(DELTA + "vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration", "false");
        // Lets a tail pin the version after the latest.
        settings.put(DELTA + "changeDataFeed.timestampOutOfRange.enabled", "true");
        // Dates before 1582 from writers that don't say which calendar they used are shown as stored.
        settings.put("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
        settings.put("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");
        settings.put("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
        settings.put("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
        settings.put("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        return settings;
    }
}
