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
    private final Intake intake;
    private final Source source;
    private volatile long mayPassBefore = -1;

    public SourceDriver(TailContext<Bookmark> context, Link link) {
        this.context = context;
        this.intake = new Intake(context, link);
        this.source = link.source();
    }

    @Override
    public void advance(Orders orders, BooleanSupplier arrived, Cancellation cancellation, Runnable progress) {
        if (context.state().pending() != null) {
            context.engine().awaitReady(cancellation);
            intake.repeat(cancellation);
        } else if (!arrived.getAsBoolean()) {
            intake.requireSameFeed(cancellation);
            Source.Onward onward = source.check(intake.position(), cancellation);
            if (onward.lost().isEmpty()) {
                new SourceRun(intake, orders, arrived).run(onward.position(), cancellation, progress);
                return;
            }
            pass(onward.lost().get(), onward.position());
        }
        progress.run();
    }

    private void pass(Expired gap, String position) {
        long batch = context.state().nextBatch();
        if (context.state().destination().writes() && batch > mayPassBefore) {
            throw Problem.of("problem.tail.gap", gap.what(), gap.reason()).offering(new Problem.SkipGap(batch));
        }
        context.listener().gap(gap);
        intake.moveTo(position);
        // Permission covers one gap, unless it was given for all gaps.
        mayPassBefore = mayPassBefore == Long.MAX_VALUE ? Long.MAX_VALUE : -1;
    }

    /** A gap is identified by the number of the batch that follows it. */
    @Override
    public void allowGapsUpTo(long batch) {
        mayPassBefore = batch;
    }

    @Override
    public BooleanSupplier horizon(Cancellation cancellation) {
        Predicate<String> isPast = source.horizon(cancellation);
        return () -> context.state().pending() == null && isPast.test(intake.position());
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
