package app.tidemark.stream.external;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.source.Source;
import app.tidemark.stream.TailContext;
import app.tidemark.stream.TailDirective;
import app.tidemark.stream.TailRunner;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.SourceOffset;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Runs the tail of a source other than Delta. */
public record SourceTailRunner(TailContext<SourceOffset> context, Source source, SourceConnection connection)
        implements TailRunner {
    private SourceBatchJournal journal() {
        return new SourceBatchJournal(context, source, connection);
    }

    @Override
    public void advance(
            TailDirective directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress) {
        if (context.state().pending() != null) {
            context.engine().awaitReady(cancellation);
            journal().redeliver(cancellation);
        } else if (!caughtUp.getAsBoolean()) {
            journal().requireSameFeed(cancellation);
            Source.ResumePoint resume = source.resumePoint(journal().position(), cancellation);
            if (resume.lost().isEmpty()) {
                new SourceStreamingQuery(journal(), directive, caughtUp).run(resume.position(), cancellation, progress);
                return;
            }
            skipGap(resume.lost().get(), resume.position());
        }
        progress.run();
    }

    /** A gap is identified by the number of the batch that follows it. */
    private void skipGap(RetentionGap gap, String position) {
        long batch = context.state().nextBatch();
        long allowed = context.gapsAllowedUpTo().get();
        if (context.state().destination().writes() && batch > allowed) {
            TidemarkException problem = ErrorCode.TAIL_GAP.exception(gap.what(), gap.reason());
            throw problem.withRemedy(new TidemarkException.SkipGap(batch));
        }
        context.listener().gap(gap);
        journal().moveTo(position);
        // Permission covers one gap, unless it was given for all gaps. Another one that was given meanwhile is kept.
        if (allowed != Long.MAX_VALUE) {
            context.gapsAllowedUpTo().compareAndSet(allowed, -1);
        }
    }

    @Override
    public BooleanSupplier caughtUpTest(Cancellation cancellation) {
        Predicate<String> isPast = source.caughtUpTest(cancellation);
        return () -> context.state().pending() == null && isPast.test(journal().position());
    }

    @Override
    public void close() {
        source.close();
    }
}
