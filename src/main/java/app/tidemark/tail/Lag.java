package app.tidemark.tail;

import app.tidemark.model.Timeline;
import java.time.Duration;
import java.time.Instant;

/**
 * How far a stream is behind, as a count and as a time.
 *
 * @param count in a table's versions or in another source's own unit, or {@link #UNCOUNTED}
 */
public record Lag(long count, Duration time) {
    public static final long UNCOUNTED = -1;
    public static final Lag NONE = new Lag(0, Duration.ZERO);

    /** The time is the age of the oldest version that is waiting. */
    public static Lag of(Timeline timeline, DeltaOffset offset, Instant now) {
        long versions = timeline.latest().version() - offset.version() + 1;
        long oldest = Math.max(offset.version(), timeline.first().version());
        return versions <= 0 ? NONE : since(timeline.at(oldest).time(), versions, now);
    }

    public static Lag since(Instant time, long count, Instant now) {
        return new Lag(count, count != 0 && time.isBefore(now) ? Duration.between(time, now) : Duration.ZERO);
    }
}
