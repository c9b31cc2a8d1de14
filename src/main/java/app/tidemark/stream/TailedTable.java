package app.tidemark.stream;

import app.tidemark.changes.store.RowStore;
import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Lag;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.OffsetReader;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;

/** The Delta table that a tail reads. Each read of its log checks that it is still the checkpoint's table. */
record TailedTable(TailContext<FeedOffset> context, TableLog log) {

    Timeline now() {
        return requireSameTable(log.refresh());
    }

    /** For frequent polling. A remote table's timeline may be slightly out of date. */
    Timeline lately() {
        return requireSameTable(log.poll(new Cancellation()));
    }

    /** Also checks that the files still to be read exist. */
    Timeline verified() {
        return requireSameTable(
                log.verify(new VersionRange(context.state().position().version(), Long.MAX_VALUE - 1)));
    }

    private Timeline requireSameTable(Timeline timeline) {
        TailState<FeedOffset> state = context.state();
        if (!timeline.table().id().equals(state.tableId())
                || state.position().lastTouched() > timeline.latest().version()) {
            throw Problem.of("problem.tail.replaced", timeline.location());
        }
        // A damaged commit may still be repaired, or finish being copied, so it is never skipped as a gap.
        boolean atDamage = state.position().startsSnapshot()
                || state.position().version() > timeline.lastDefined().version();
        return atDamage ? timeline.requireIntact() : timeline;
    }

    /** Reads the rows between two offsets, and delivers them as one batch. */
    void deliver(
            long id,
            FeedOffset from,
            FeedOffset to,
            Courier.Route route,
            Instant startedAt,
            Timeline timeline,
            Cancellation cancellation) {
        Supplier<Lag> lag = () -> Lag.of(lately(), to, Instant.now());
        Function<RowStore, Batch> read = store -> {
            OffsetReader reader = new OffsetReader(context.engine(), timeline, store, cancellation);
            return new Batch(id, to, timeline, store, reader.read(from, to));
        };
        context.committer().deliver(new Courier.Parcel<>(id, from, to, route, startedAt, lag), read, cancellation);
    }
}
