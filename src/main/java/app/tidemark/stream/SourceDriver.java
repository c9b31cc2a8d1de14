package app.tidemark.stream;

import app.tidemark.model.Bookmark;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Expired;
import app.tidemark.model.Problem;
import app.tidemark.source.Link;
import app.tidemark.source.Source;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** Runs the tail of a source other than Delta. */
public final class SourceDriver implements Driver {
    private final TailContext<Bookmark> context;
    private final Intake journal;
    private final Source source;
    private volatile long gapAllowedBefore = -1;

    public SourceDriver(TailContext<Bookmark> context, Link openSource) {
        this.context = context;
        this.journal = new Intake(context, openSource);
        this.source = openSource.source();
    }

    @Override
    public void advance(Orders directive, BooleanSupplier caughtUp, Cancellation cancellation, Runnable progress) {
        if (context.state().pending() != null) {
            context.engine().awaitReady(cancellation);
            journal.repeat(cancellation);
        } else if (!caughtUp.getAsBoolean()) {
            journal.requireSameFeed(cancellation);
            Source.Onward resume = source.check(journal.position(), cancellation);
            if (resume.lost().isEmpty()) {
                new SourceRun(journal, directive, caughtUp).run(resume.position(), cancellation, progress);
                return;
            }
            skipGap(resume.lost().get(), resume.position());
        }
        progress.run();
    }

    private void skipGap(Expired gap, String position) {
        long batch = context.state().nextBatch();
        if (context.state().destination().writes() && batch > gapAllowedBefore) {
            throw Problem.of("problem.tail.gap", gap.what(), gap.reason()).offering(new Problem.SkipGap(batch));
        }
        context.listener().gap(gap);
        journal.moveTo(position);
        // Permission covers one gap, unless it was given for all gaps.
        gapAllowedBefore = gapAllowedBefore == Long.MAX_VALUE ? Long.MAX_VALUE : -1;
    }

    /** A gap is identified by the number of the batch that follows it. */
    @Override
    public void allowGapsUpTo(long batch) {
        gapAllowedBefore = batch;
    }

    @Override
    public BooleanSupplier horizon(Cancellation cancellation) {
        Predicate<String> isPast = source.horizon(cancellation);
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
