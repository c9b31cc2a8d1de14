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

/** Owns the one SparkSession. Spark starts in the background when first needed, since that takes several seconds. */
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

    /** The time zone that Spark assumes for a time without one. This does not start Spark. */
    public ZoneId sessionZone() {
        return SparkSettings.sessionZone(settings(), connections.environment());
    }

    /** Parses the Spark properties that the user typed, and rejects any value that Spark would reject. */
    public static Map<String, String> parseProperties(String typed) {
        return EngineSettings.parseProperties(typed, SparkSettings::checkValue);
    }

    /** Applies settings without saving them. Spark restarts with them when it is next needed. */
    public synchronized void use(EngineSettings wanted) {
        settings = wanted;
        tuneConnectors();
    }

    /** Validates, saves and applies settings. */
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
        return Optional.ofNullable(life)
                .filter(holder -> holder.isOf(settings()))
                .flatMap(Life::running);
    }

    public boolean isReady() {
        return running().isPresent();
    }

    /** False once the settings have changed or Spark has stopped. Anything built on that session must be rebuilt. */
    public boolean isCurrent(SparkSession spark) {
        return running()
                .filter(session -> session.sparkContext().equals(spark.sparkContext()))
                .isPresent();
    }

    /** Waits for Spark, and makes its session the active one of this thread. */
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

    /** Runs work on this thread. Cancelling stops its Spark jobs, including any that it would start later. */
    public <T> T call(Cancellation cancellation, Function<SparkSession, T> work) {
        SparkSession spark = session(cancellation);
        SparkContext context = spark.sparkContext();
        String group = UUID.randomUUID().toString();
        // A stream's thread already has a job group, which Spark uses to cancel its jobs when the stream stops.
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

    /** Checks that executors can see a table, and clears Delta's cached log of any earlier table at its path. */
    public void expect(SparkSession spark, TableLocation table, String tableId) {
        requireSeen(spark, table.logFolder());
        DeltaInternals.expect(spark, table, tableId);
    }

    /** Fails if a cluster's executors don't have a local file or folder at the same path. */
    public void requireSeen(SparkSession spark, Path path) {
        if (!spark.sparkContext().isLocal() && !new TableLocation(path).isRemote()) {
            life().once(path, () -> Cluster.requireSeen(spark, path));
        }
    }

    /** Stops Spark if it is running. A session that is still starting holds nothing, and ends with the process. */
    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(life).ifPresent(Life::abandon);
    }
}
