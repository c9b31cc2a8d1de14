package app.tidemark.stream.external;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.source.OpenSource;
import app.tidemark.source.Source;
import app.tidemark.stream.TailContext;
import app.tidemark.stream.TailDirective;
import app.tidemark.stream.TailRunner;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceOffset;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Runs the tail of a source other than Delta. */
public final class SourceTailRunner implements TailRunner {
    private final TailContext<SourceOffset> context;
    private final SourceBatchJournal journal;
    private final Source source;
    private final AtomicLong gapAllowedBefore = new AtomicLong(-1);

    public SourceTailRunner(TailContext<SourceOffset> context, OpenSource openSource) {
        this.context = context;
        this.journal = new SourceBatchJournal(context, openSource);
        this.source = openSource.source();
    }

    @Override
    public void advance(
            TailDirective directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress) {
        if (context.state().pending() != null) {
            context.engine().awaitReady(cancellation);
            journal.redeliver(cancellation);
        } else if (!caughtUp.getAsBoolean()) {
            journal.requireSameFeed(cancellation);
            Source.ResumePoint resume = source.resumePoint(journal.position(), cancellation);
            if (resume.lost().isEmpty()) {
                new SourceStreamingQuery(journal, directive, caughtUp).run(resume.position(), cancellation, progress);
                return;
            }
            skipGap(resume.lost().get(), resume.position());
        }
        progress.run();
    }

    private void skipGap(RetentionGap gap, String position) {
        long batch = context.state().nextBatch();
        long allowed = gapAllowedBefore.get();
        if (context.state().destination().writes() && batch > allowed) {
            throw ErrorCode.TAIL_GAP
                    .exception(gap.what(), gap.reason())
                    .withRemedy(new TidemarkException.SkipGap(batch));
        }
        context.listener().gap(gap);
        journal.moveTo(position);
        // Permission covers one gap, unless it was given for all gaps. Another one that was given meanwhile is kept.
        if (allowed != Long.MAX_VALUE) {
            gapAllowedBefore.compareAndSet(allowed, -1);
        }
    }

    /** A gap is identified by the number of the batch that follows it. */
    @Override
    public void allowGapsUpTo(long batch) {
        gapAllowedBefore.set(batch);
    }

    @Override
    public BooleanSupplier caughtUpTest(Cancellation cancellation) {
        Predicate<String> isPast = source.caughtUpTest(cancellation);
        return () -> context.state().pending() == null && isPast.test(journal.position());
    }

    /** Always true, because progress is reported only after a successful trigger. */
    @Override
    public boolean isIdle() {
        return true;
    }

    @Override
    public void close() {
        source.close();
    }
}
