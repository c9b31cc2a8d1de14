package app.tidemark.engine;

import app.tidemark.model.Cancellation;
import app.tidemark.model.EngineSettings;
import app.tidemark.model.Problem;
import app.tidemark.model.Threads;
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
final class Life {
    /** How long to wait for a tail to deliver its current batch and end its query. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(10);

    private final EngineSettings settings;
    private final CompletableFuture<SparkSession> session = new CompletableFuture<>();
    private final Set<Path> checked = ConcurrentHashMap.newKeySet();

    /** Starts Spark in the background, after stopping the previous session, since a process can have only one. */
    Life(EngineSettings settings, Path scratch, Map<String, String> environment, Optional<Life> before) {
        this.settings = settings;
        session.completeAsync(
                () -> {
                    before.ifPresent(Life::end);
                    return start(settings, scratch, environment);
                },
                work -> Threads.daemon("spark-start").newThread(work).start());
    }

    private static SparkSession start(EngineSettings settings, Path scratch, Map<String, String> environment) {
        Map<String, String> properties = SparkSettings.of(settings, scratch, environment);
        if (settings.usesCluster()) {
            return Cluster.join(settings.master(), properties, Life::create);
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
    boolean isOf(EngineSettings wanted) {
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
            throw Failures.recognise(e)
                    .orElseGet(() ->
                            Problem.of("problem.spark.start", Failures.gist(e)).causedBy(e));
        }
    }

    /** Runs a check on a path, unless the path has passed it before. */
    void once(Path path, Runnable check) {
        if (!checked.contains(path)) {
            check.run();
            checked.add(path);
        }
    }

    private void end() {
        session.handle((spark, failure) -> spark).join();
        running().ifPresent(spark -> {
            Instant deadline = Instant.now().plus(TIME_TO_FINISH);
            while (isAtWork(spark) && Instant.now().isBefore(deadline)) {
                new Cancellation().pause(Duration.ofMillis(50));
            }
            spark.stop();
        });
        DeltaInternals.forgetAll();
        SparkSession.clearDefaultSession();
    }

    private static boolean isAtWork(SparkSession spark) {
        return spark.streams().active().length > 0
                || spark.sparkContext().statusTracker().getActiveJobIds().length > 0;
    }

    void abandon() {
        if (!session.cancel(false)) {
            running().ifPresent(SparkSession::stop);
        }
    }
}
