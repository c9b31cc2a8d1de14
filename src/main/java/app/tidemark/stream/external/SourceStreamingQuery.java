package app.tidemark.stream.external;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.spark.DatasetCollector;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.concurrent.Threads;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.source.Source;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.ScratchFolder;
import app.tidemark.stream.TailContext;
import app.tidemark.stream.TailDirective;
import app.tidemark.stream.checkpoint.SparkCheckpoint;
import app.tidemark.tail.SourceOffset;
import app.tidemark.tail.TailSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;

/**
 * One run of a streaming query on a source other than Delta. It starts from the tail's own position, so Spark's
 * checkpoint is temporary and is deleted afterwards.
 */
final class SourceStreamingQuery {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Some connectors wait minutes for a server that is down, so after this time the tail checks the server itself. */
    private static final Duration STALL_TIMEOUT = Duration.ofSeconds(3);

    private final TailContext<SourceOffset> context;
    private final SourceBatchJournal journal;
    private final Source source;
    private final TailDirective directive;
    private final BooleanSupplier caughtUp;
    private final Cancellation stopSignal = new Cancellation();
    private volatile boolean hadSuccessfulBatch;

    SourceStreamingQuery(SourceBatchJournal journal, TailDirective directive, BooleanSupplier caughtUp) {
        this.context = journal.context();
        this.journal = journal;
        this.source = journal.source();
        this.directive = directive;
        this.caughtUp = caughtUp;
    }

    /** Runs until it is cancelled, has completed the directive, or reaches a gap. */
    void run(String position, Cancellation cancellation, Runnable progress) {
        SparkSession spark = context.engine().session(cancellation);
        cancellation.during(stopSignal::cancel, () -> {
            Dataset<String> events =
                    source.stream(spark, position, directive.settings().maxFiles(), stopSignal);
            SparkCheckpoint offsets =
                    new SparkCheckpoint(new LocalPath(context.scratch().newFolder("query")));
            StreamingQuery query = start(events, offsets);
            try {
                watch(spark, query, progress);
            } catch (CancellationException e) {
                cancellation.check();
            } finally {
                stop(query, offsets);
            }
            return query;
        });
        progress.run();
    }

    private StreamingQuery start(Dataset<String> events, SparkCheckpoint offsets) {
        long trigger = directive.mode() == TailDirective.Mode.STEP
                ? Math.min(directive.settings().triggerMillis(), TailSettings.DEFAULT.triggerMillis())
                : directive.settings().triggerMillis();
        DataStreamWriter<String> writer = events.writeStream()
                .foreachBatch((VoidFunction2<Dataset<String>, Long>) (batch, id) -> handleBatch(batch, id, offsets))
                .option("checkpointLocation", offsets.folder().toHadoopString())
                .trigger(Trigger.ProcessingTime(trigger));
        return Failable.get(writer::start);
    }

    private void watch(SparkSession spark, StreamingQuery query, Runnable progress) {
        Instant lastActivity = Instant.now();
        while (query.isActive() && context.engine().isCurrent(spark) && !caughtUp.getAsBoolean()) {
            if (hadSuccessfulBatch) {
                progress.run();
            }
            if (!query.status().isTriggerActive()) {
                lastActivity = Instant.now();
            } else if (lastActivity.plus(STALL_TIMEOUT).isBefore(Instant.now())) {
                source.describe(stopSignal);
                lastActivity = Instant.now();
            }
            stopSignal.pause(POLL);
        }
        stopSignal.check();
        if (query.exception().isDefined() && context.engine().isCurrent(spark)) {
            Throwable failure = query.exception().get();
            journal.requireSameFeed(stopSignal);
            // A gap is not an error here. The runner handles it in its next step.
            if (context.state().pending() != null
                    || source.resumePoint(journal.position(), stopSignal).lost().isEmpty()) {
                throw ExceptionTranslator.recognise(failure)
                        .or(() -> source.explain(failure))
                        .orElseGet(() -> ExceptionTranslator.translate(failure));
            }
        }
    }

    /** Spark's thread calls this for each batch. */
    private void handleBatch(Dataset<String> events, long sparkId, SparkCheckpoint offsets) {
        stopSignal.check();
        Instant planned = offsets.plannedAt(sparkId);
        boolean delivered;
        try (RowStore store = new RowStore(context.scratch())) {
            List<CommitRows> commits = new DatasetCollector(store, false, stopSignal)
                    .collect(
                            events.selectExpr("value", "'insert'", "0L", "timestamp_micros(0)"),
                            new Schema(List.of(new Field("value", ColumnType.STRING))));
            RowStore.Cursor cursor = store.cursor();
            Function<RowRef, String> json =
                    ref -> (String) requireNonNull(cursor.at(ref.after()).get(0));
            Consumer<Consumer<String>> lines =
                    out -> commits.forEach(commit -> commit.refs().forEach(ref -> out.accept(json.apply(ref))));
            delivered = journal.storeAndDeliver(lines, offsets.endAsJson(sparkId), planned, stopSignal);
        }
        hadSuccessfulBatch = true;
        if ((delivered && directive.mode() == TailDirective.Mode.STEP) || caughtUp.getAsBoolean()) {
            stopSignal.cancel();
        }
    }

    /** Waits for any delivery to end. The query can deliver nothing after that, so it stops in the background. */
    private void stop(StreamingQuery query, SparkCheckpoint offsets) {
        stopSignal.cancel();
        context.committer().exclusively(() -> query);
        Runnable stop = () -> {
            Failable.run(query::stop);
            offsets.folder().local().ifPresent(ScratchFolder::deleteQuietly);
        };
        Threads.daemon("query-stop").newThread(stop).start();
    }
}
