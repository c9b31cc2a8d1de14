package app.tidemark.engine;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.Threads;
import app.tidemark.storage.Scratch;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;

/** The one SparkSession. It starts in the background on first need, since that takes several seconds. */
public final class Engine implements AutoCloseable {
    private static final String JOB_GROUP = "spark.jobGroup.id";

    private final Scratch scratch;
    private final CompletableFuture<SparkSession> session = new CompletableFuture<>();
    private final AtomicBoolean started = new AtomicBoolean();

    public Engine(Scratch scratch) {
        this.scratch = scratch;
    }

    private CompletableFuture<Void> start() {
        if (started.compareAndSet(false, true)) {
            session.completeAsync(
                    this::create,
                    work -> Threads.daemon("spark-start").newThread(work).start());
        }
        return session.thenAccept(spark -> {});
    }

    public boolean isReady() {
        return session.isDone() && !session.isCompletedExceptionally();
    }

    private SparkSession create() {
        // Otherwise Spark asks DNS for this machine's name, which hangs on a laptop without a network.
        org.apache.spark.util.Utils.setCustomHostname("localhost");
        SparkSession.Builder builder =
                SparkSession.builder().appName("Tidemark").master("local[*]");
        SparkSettings.local(scratch.newFolder("spark")).forEach(builder::config);
        return builder.getOrCreate();
    }

    /** Waits for Spark, and makes its session this thread's. */
    public SparkSession session(Cancellation cancellation) {
        CompletableFuture<Void> ready = start();
        try {
            cancellation.during(() -> ready.cancel(false), ready::join);
        } catch (CompletionException e) {
            throw Failures.recognise(e)
                    .orElseGet(() ->
                            Problem.of("problem.spark.start", Failures.gist(e)).causedBy(e));
        }
        SparkSession spark = session.join();
        SparkSession.setActiveSession(spark);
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
            return cancellation.during(() -> context.cancelJobGroupAndFutureJobs(group), () -> work.apply(spark));
        } finally {
            context.setLocalProperty(JOB_GROUP, outer);
        }
    }

    /** Stops Spark if it is up. One that is still starting holds nothing, and ends with the process. */
    @Override
    public void close() {
        started.set(true);
        if (!session.cancel(false) && isReady()) {
            session.join().stop();
        }
    }
}
