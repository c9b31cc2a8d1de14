package app.tidemark.engine;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.error.ErrorCode;
import app.tidemark.settings.EngineSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;

/** Holds one SparkSession from its start to its stop, under one set of settings. */
final class SparkSessionHolder {
    /** How long to wait for a tail to deliver its current batch and end its query. */
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final EngineSettings settings;
    private final CompletableFuture<SparkSession> session = new CompletableFuture<>();
    private final Set<Path> checked = ConcurrentHashMap.newKeySet();

    /** Starts Spark in the background, after stopping the previous session, since a process can have only one. */
    SparkSessionHolder(
            EngineSettings settings,
            Path scratch,
            Map<String, String> environment,
            Optional<SparkSessionHolder> before) {
        this.settings = settings;
        session.completeAsync(
                () -> {
                    before.ifPresent(SparkSessionHolder::stopWhenIdle);
                    return start(settings, scratch, environment);
                },
                work -> Threads.daemon("spark-start").newThread(work).start());
    }

    private static SparkSession start(EngineSettings settings, Path scratch, Map<String, String> environment) {
        Map<String, String> properties = SparkSettings.of(settings, scratch, environment);
        if (settings.usesCluster()) {
            return ClusterConnector.connect(settings.master(), properties, SparkSessionHolder::create);
        }
        // Otherwise Spark asks DNS for this machine's name, which hangs on a laptop without a network.
        org.apache.spark.util.Utils.setCustomHostname("localhost");
        return create(properties);
    }

    private static SparkSession create(Map<String, String> properties) {
        SparkSession.Builder builder = SparkSession.builder().appName("Tidemark");
        properties.forEach(builder::config);
        return builder.getOrCreate();
    }

    /** Whether it is running or starting with the given settings. */
    boolean isLiveWith(EngineSettings wanted) {
        return settings.equals(wanted) && (!session.isDone() || running().isPresent());
    }

    Optional<SparkSession> running() {
        return session.isDone() && !session.isCompletedExceptionally()
                ? Optional.of(session.join())
                        .filter(spark -> !spark.sparkContext().isStopped())
                : Optional.empty();
    }

    SparkSession await(Cancellation cancellation) {
        CompletableFuture<SparkSession> ready = session.copy();
        try {
            return cancellation.during(() -> ready.cancel(false), ready::join);
        } catch (CompletionException e) {
            throw ExceptionTranslator.recognise(e)
                    .orElseGet(() -> ErrorCode.SPARK_START
                            .exception(ExceptionTranslator.rootCauseMessage(e))
                            .causedBy(e));
        }
    }

    /** Runs a check on a path, unless the path has passed it before. */
    void checkOnce(Path path, Runnable check) {
        if (!checked.contains(path)) {
            check.run();
            checked.add(path);
        }
    }

    private void stopWhenIdle() {
        session.handle((spark, failure) -> spark).join();
        running().ifPresent(spark -> {
            Instant deadline = Instant.now().plus(STOP_TIMEOUT);
            while (isBusy(spark) && Instant.now().isBefore(deadline)) {
                new Cancellation().pause(Duration.ofMillis(50));
            }
            spark.stop();
        });
        DeltaInternals.invalidateAll();
        SparkSession.clearDefaultSession();
    }

    private static boolean isBusy(SparkSession spark) {
        return spark.streams().active().length > 0
                || spark.sparkContext().statusTracker().getActiveJobIds().length > 0;
    }

    void stopNow() {
        if (!session.cancel(false)) {
            running().ifPresent(SparkSession::stop);
        }
    }
}
