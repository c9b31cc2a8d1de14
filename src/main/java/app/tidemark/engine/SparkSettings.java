package app.tidemark.engine;

import static java.util.Objects.requireNonNull;

import app.tidemark.error.ErrorCode;
import app.tidemark.settings.EngineSettings;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.remote.HadoopSettings;
import app.tidemark.text.Quantities;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.internal.SQLConf;

/** Builds the Spark and Delta configuration from defaults for a desktop and the user's settings. */
final class SparkSettings {
    private static final String DELTA = "spark.databricks.delta.";
    private static final String HADOOP = "spark.hadoop.";
    private static final String SESSION_ZONE = "spark.sql.session.timeZone";
    /** Spark keeps this much of the heap for itself, whatever its settings. */
    private static final long RESERVED_HEAP = 300L << 20;

    private static final double MAX_HEAP_FRACTION = 0.9;

    private SparkSettings() {}

    /** Rejects settings with which Spark would fail to start. */
    static void validate(EngineSettings wanted, Map<String, String> environment) {
        wanted.propertiesIn(environment);
        wanted.properties().forEach(SparkSettings::validateValue);
        if (!wanted.usesCluster() && wanted.memory() > maxSparkMemory()) {
            throw ErrorCode.ENGINE_HEAP.exception(Quantities.formatBytes(maxSparkMemory()));
        }
    }

    /** Validates a value now. Spark would reject it only on first use, and might not name the property. */
    static void validateValue(String name, String value) {
        // These two classes register Spark's settings as they load.
        requireNonNull(SQLConf.SESSION_LOCAL_TIMEZONE());
        requireNonNull(org.apache.spark.internal.config.package$.MODULE$.DRIVER_MEMORY());
        ConfigEntry<?> entry = ConfigEntry.findEntry(name);
        try {
            if (entry != null && !value.contains("${")) {
                entry.valueConverter().apply(value);
            }
        } catch (RuntimeException e) {
            throw ErrorCode.ENGINE_VALUE.exception(name + "=" + value, ExceptionTranslator.firstLine(e));
        }
    }

    static ZoneId sessionZone(EngineSettings wanted, Map<String, String> environment) {
        String given = wanted.properties().get(SESSION_ZONE);
        if (given == null) {
            return ZoneId.systemDefault();
        }
        String zone = requireNonNull(new EngineSettings("", 0, 0, Map.of(SESSION_ZONE, given))
                .propertiesIn(environment)
                .get(SESSION_ZONE));
        try {
            return org.apache.spark.sql.catalyst.util.DateTimeUtils.getZoneId(zone);
        } catch (DateTimeException e) {
            throw ErrorCode.ENGINE_VALUE.exception(SESSION_ZONE + "=" + given, ExceptionTranslator.firstLine(e));
        }
    }

    /** The most memory that Spark may use. It shares the heap with the window. */
    private static long maxSparkMemory() {
        return (long) (MAX_HEAP_FRACTION * (Runtime.getRuntime().maxMemory() - RESERVED_HEAP));
    }

    static Map<String, String> forConnectors(EngineSettings wanted, Map<String, String> environment) {
        Map<String, String> own = new TreeMap<>(wanted.properties());
        own.keySet().removeIf(name -> !name.startsWith(HADOOP + "fs."));
        return new EngineSettings("", 0, 0, own)
                .propertiesIn(environment).entrySet().stream()
                        .collect(Collectors.toMap(
                                property -> property.getKey().substring(HADOOP.length()), Map.Entry::getValue));
    }

    static Map<String, String> of(EngineSettings wanted, Path scratch, Map<String, String> environment) {
        Map<String, String> settings = commonSettings(scratch);
        settings.putAll(wanted.usesCluster() ? clusterSettings(wanted) : localSettings(wanted));
        wanted.properties().forEach(SparkSettings::validateValue);
        settings.putAll(wanted.propertiesIn(environment));
        return settings;
    }

    private static Map<String, String> localSettings(EngineSettings wanted) {
        Map<String, String> settings = new HashMap<>();
        int cores = wanted.cores() > 0 ? wanted.cores() : Runtime.getRuntime().availableProcessors();
        settings.put("spark.master", "local[" + cores + "]");
        settings.put("spark.sql.shuffle.partitions", String.valueOf(cores));
        settings.put(DELTA + "snapshotPartitions", "1");
        if (wanted.memory() > 0) {
            settings.put(
                    "spark.memory.fraction",
                    String.valueOf(Math.min(wanted.memory(), maxSparkMemory()) * MAX_HEAP_FRACTION / maxSparkMemory()));
        }
        // Listening only on loopback avoids a firewall prompt.
        settings.put("spark.driver.host", "127.0.0.1");
        settings.put("spark.driver.bindAddress", "127.0.0.1");
        // A laptop that wakes from sleep has missed its heartbeats, and Spark would end the process for that.
        settings.put("spark.network.timeout", "3650d");
        settings.put("spark.executor.heartbeat.maxFailures", String.valueOf(Integer.MAX_VALUE));
        settings.put("spark.executor.killOnFatalError.depth", "0");
        return settings;
    }

    private static Map<String, String> clusterSettings(EngineSettings wanted) {
        Map<String, String> settings = new HashMap<>();
        settings.put("spark.master", wanted.master());
        settings.put(DELTA + "snapshotPartitions", "4");
        if (wanted.cores() > 0) {
            settings.put("spark.cores.max", String.valueOf(wanted.cores()));
        }
        if (wanted.memory() > 0) {
            settings.put("spark.executor.memory", (wanted.memory() >> 20) + "m");
        }
        return settings;
    }

    private static Map<String, String> commonSettings(Path scratch) {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
        settings.put("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        HadoopSettings.SETTINGS.forEach((key, value) -> settings.put(HADOOP + key, value));

        // No web UI, nothing on the console, and nothing in the working folder, which may be read-only.
        settings.put("spark.ui.enabled", "false");
        settings.put("spark.ui.showConsoleProgress", "false");
        settings.put("spark.local.dir", scratch.toString());
        settings.put("spark.sql.warehouse.dir", new LocalPath(scratch.resolve("warehouse")).toHadoopString());

        // Tuned for an app that runs small jobs for days.
        settings.put("spark.sql.artifact.isolation.enabled", "false");
        settings.put("spark.sql.sources.parallelPartitionDiscovery.threshold", String.valueOf(Integer.MAX_VALUE));
        settings.put("spark.sql.sources.parallelPartitionDiscovery.parallelism", "2");
        settings.put("spark.sql.ui.explainMode", "simple");
        // Spark renders every plan as text for its web UI, even when the UI is off.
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
        // For tables whose column mapping goes by id.
        settings.put("spark.sql.parquet.fieldId.read.enabled", "true");

        // Take paths literally: ${…} is not a variable, and @v1 is not time travel.
        settings.put("spark.sql.variable.substitute", "false");
        settings.put(DELTA + "timeTravel.resolveOnIdentifier.enabled", "false");
        // Delta refuses versions over a week old even if their files are there. The timeline checks the files instead.
        settings.put(DELTA + "vacuum.enforceTimeTravelWithinDeletedFileRetentionDuration", "false");
        // Lets a tail start at the version after the latest.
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
