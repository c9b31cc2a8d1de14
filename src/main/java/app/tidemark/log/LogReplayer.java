package app.tidemark.log;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Lists a log once, and replays all of its commits or only those that a question needs. */
final class LogReplayer {
    static final long MAX_COMMITS = 2_000_000;
    /** How many commits are read in parallel, and held in memory meanwhile. */
    private static final int PARALLEL_COMMITS = 128;
    /** Reading this many commits costs about as much as starting from a checkpoint. */
    private static final int MIN_SKIPPED = 40;

    private static final int GROWTH = 4;

    private final TableRef table;
    private final CommitSource source;
    private final Cancellation cancellation;
    private final CommitSource.Versions listing;

    LogReplayer(TableRef table, CommitSource source, Cancellation cancellation) {
        this.table = table;
        this.source = source;
        this.cancellation = cancellation;
        this.listing = source.list(cancellation);
    }

    long latest() {
        return listing.latest();
    }

    TimelineBuilder all() {
        return fromStart(listing.latest());
    }

    private TimelineBuilder fromStart(long last) {
        if (last - listing.first() >= MAX_COMMITS) {
            throw ErrorCode.LOG_TOO_MANY_VERSIONS.exception(table, MAX_COMMITS);
        }
        TimelineBuilder builder = new TimelineBuilder(table, source);
        if (listing.checkpoints().contains(listing.first() - 1)) {
            // The checkpoint's own commit has been cleaned up.
            builder.resumeAt(listing.first() - 1);
        }
        replay(builder, listing.first(), last);
        // Damage is reported differently if a later checkpoint repairs it.
        return last < listing.latest() && !builder.isDefined() ? all() : withFilesChecked(builder, listing.first());
    }

    /**
     * Replays some versions from the nearest checkpoint before them. It starts further back, and in the end at the start of
     * the log, until the result is enough.
     */
    TimelineBuilder atLeast(VersionRange wanted, Predicate<Timeline> isEnough) {
        long from = wanted.from();
        while (true) {
            long skipped = listing.definedBefore(from).orElse(-1);
            if (skipped < listing.first() + MIN_SKIPPED || wanted.to() - skipped > MAX_COMMITS) {
                boolean endsEarly = wanted.to() >= listing.first() && wanted.to() < listing.latest() - MIN_SKIPPED;
                return endsEarly ? fromStart(wanted.to()) : all();
            }
            TimelineBuilder builder = new TimelineBuilder(table, source);
            builder.skipThrough(skipped, listing.commits());
            replay(builder, skipped + 1, wanted.to());
            if (!builder.needsOlderCommits() && isEnough.test(builder.timeline())) {
                return withFilesChecked(builder, skipped + 1);
            }
            from = wanted.to() - GROWTH * (wanted.to() - skipped);
        }
    }

    private void replay(TimelineBuilder builder, long first, long last) {
        for (long from = first; from <= last; from += PARALLEL_COMMITS) {
            cancellation.check();
            List<Long> versions = LongStream.range(from, Math.min(from + PARALLEL_COMMITS, last + 1))
                    .boxed()
                    .toList();
            source.readEach(versions, builder::read, cancellation)
                    .forEach(read -> builder.apply(read, listing.checkpoints().contains(read.version())));
        }
    }

    /** A local table's files are looked for as each commit is read. */
    private TimelineBuilder withFilesChecked(TimelineBuilder builder, long first) {
        if (table.isRemote()) {
            builder.recheck(new VersionRange(first, builder.version()), cancellation);
        }
        return builder;
    }
}
