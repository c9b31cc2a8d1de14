package app.tidemark.engine;

import app.tidemark.model.Cancellation;
import app.tidemark.model.EngineSettings;
import app.tidemark.model.Problem;
import app.tidemark.model.Stored;
import app.tidemark.model.TableLocation;
import app.tidemark.storage.Scratch;
import app.tidemark.storage.hadoop.Route;
import app.tidemark.storage.remote.Connections;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The one SparkSession. It starts in the background on first need, since that takes several seconds. */
public final class Engine implements AutoCloseable {
    private static final String JOB_GROUP = "spark.jobGroup.id";

    private final Scratch scratch;
    private final Connections connections;
    private final Stored<EngineSettings> stored;
    private volatile @Nullable EngineSettings settings;
    private volatile @Nullable Life life;
    private boolean closed;

    public Engine(Scratch scratch, Connections connections, Stored<EngineSettings> stored) {
        this.scratch = scratch;
        this.connections = connections;
        this.stored = stored;
        tuneConnectors();
    }

    private void tuneConnectors() {
        connections.tune(() -> SparkSettings.forConnectors(settings(), connections.environment()));
    }

    public static String sparkVersion() {
        return org.apache.spark.package$.MODULE$.SPARK_VERSION();
    }

    public Connections connections() {
        return connections;
    }

    public EngineSettings settings() {
        EngineSettings known = settings;
        if (known == null) {
            known = stored.load();
            settings = known;
        }
        return known;
    }

    /** The time zone in which Spark reads a time that has none. Finding it does not start Spark. */
    public ZoneId sessionZone() {
        return SparkSettings.sessionZone(settings(), connections.environment());
    }

    /** Reads the lines of Spark properties that the user typed, and refuses a value that Spark would. */
    public static Map<String, String> parseProperties(String typed) {
        return EngineSettings.parseProperties(typed, SparkSettings::checkValue);
    }

    /** Takes other settings for this run alone. Spark restarts with them when it is next needed. */
    public synchronized void use(EngineSettings wanted) {
        settings = wanted;
        tuneConnectors();
    }

    /** The same, and for later runs too. */
    public void change(EngineSettings wanted) {
        SparkSettings.check(wanted, connections.environment());
        stored.update(before -> wanted);
        use(wanted);
    }

    private synchronized Life life() {
        Life before = life;
        if (closed) {
            throw new CancellationException();
        }
        if (before != null && before.isOf(settings())) {
            return before;
        }
        Life next = new Life(
                settings(), scratch.newFolder("spark"), connections.environment(), Optional.ofNullable(before));
        life = next;
        return next;
    }

    private Optional<SparkSession> running() {
        return Optional.ofNullable(life).filter(now -> now.isOf(settings())).flatMap(Life::running);
    }

    public boolean isReady() {
        return running().isPresent();
    }

    /** False once the settings have changed or Spark has stopped. Whatever was made with that session must be made again. */
    public boolean isCurrent(SparkSession spark) {
        return running()
                .filter(own -> own.sparkContext().equals(spark.sparkContext()))
                .isPresent();
    }

    /** Waits for Spark, and makes its session this thread's. */
    public SparkSession session(Cancellation cancellation) {
        SparkSession spark = life().await(cancellation);
        SparkSession.setActiveSession(spark);
        List<Route> routes = connections.routes();
        if (!routes.isEmpty() || Route.anyIn(spark.sparkContext().hadoopConfiguration())) {
            Route.put(routes, spark.sparkContext().hadoopConfiguration());
        }
        return spark;
    }

    public Engine awaitReady(Cancellation cancellation) {
        session(cancellation);
        return this;
    }

    /** Does some work on this thread. Cancelling stops its Spark jobs, and any that it would start later. */
    public <T> T call(Cancellation cancellation, Function<SparkSession, T> work) {
        SparkSession spark = session(cancellation);
        SparkContext context = spark.sparkContext();
        String group = UUID.randomUUID().toString();
        // A stream's thread has a group already, by which stopping the stream cancels its jobs.
        String outer = context.getLocalProperty(JOB_GROUP);
        context.setLocalProperty(JOB_GROUP, group);
        try {
            return cancellation.during(
                    () -> {
                        if (!context.isStopped()) {
                            context.cancelJobGroupAndFutureJobs(group);
                        }
                    },
                    () -> work.apply(spark));
        } catch (Exception e) {
            if (context.isStopped() && !cancellation.isCancelled()) {
                throw Problem.of("problem.engine.stopped").causedBy(e);
            }
            throw e;
        } finally {
            context.setLocalProperty(JOB_GROUP, outer);
        }
    }

    /** Readies Spark for a table: a cluster must be able to see it, and Delta must forget any other that was at its path. */
    public void expect(SparkSession spark, TableLocation table, String tableId) {
        requireSeen(spark, table.logFolder());
        DeltaInternals.expect(spark, table, tableId);
    }

    /** Refuses a local file or folder that a cluster's executors don't have at the same path. */
    public void requireSeen(SparkSession spark, Path path) {
        if (!spark.sparkContext().isLocal() && !new TableLocation(path).isRemote()) {
            life().once(path, () -> Cluster.requireSeen(spark, path));
        }
    }

    /** Stops Spark if it is up. One that is still starting holds nothing, and ends with the process. */
    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(life).ifPresent(Life::abandon);
    }
}
