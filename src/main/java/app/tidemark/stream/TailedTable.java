package app.tidemark.stream;

import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Lag;
import app.tidemark.model.Problem;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.checkpoint.Checkpoint;
import app.tidemark.stream.checkpoint.TailState;
import java.time.Instant;

/** The table that a tail reads. It must stay the table that the checkpoint was made for. */
record TailedTable(TableLog log, Checkpoint<FeedOffset> checkpoint) {

    Timeline now() {
        return same(log.refresh());
    }

    /** For polling, where a remote table may be a moment behind. */
    Timeline lately() {
        return same(log.poll(new Cancellation()));
    }

    /** Also looks for the files that are still to be read. */
    Timeline verified() {
        return same(log.verify(new VersionRange(checkpoint.state().position().version(), Long.MAX_VALUE - 1)));
    }

    private Timeline same(Timeline timeline) {
        TailState<FeedOffset> state = checkpoint.state();
        if (!timeline.table().id().equals(state.tableId())
                || state.position().lastTouched() > timeline.latest().version()) {
            throw Problem.of("problem.tail.replaced", timeline.location());
        }
        // A damaged commit may still be mended, or finish being copied, so it is never passed over as a gap.
        boolean atDamage = state.position().startsSnapshot()
                || state.position().version() > timeline.lastDefined().version();
        return atDamage ? timeline.requireIntact() : timeline;
    }

    Courier.Parcel<FeedOffset> parcel(long id, FeedOffset from, FeedOffset to, Courier.Route route, Instant began) {
        return new Courier.Parcel<>(id, from, to, route, began, () -> Lag.of(lately(), to, Instant.now()));
    }
}
