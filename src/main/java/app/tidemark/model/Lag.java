package app.tidemark.model;

import java.time.Duration;
import java.time.Instant;

/** How far a stream is behind its table: in versions, and by the age of the oldest of those. */
public record Lag(long versions, Duration time) {
    public static final Lag NONE = new Lag(0, Duration.ZERO);

    public static Lag of(Timeline timeline, FeedOffset position, Instant now) {
        long versions = timeline.latest().version() - position.version() + 1;
        if (versions <= 0) {
            return NONE;
        }
        Instant oldest = timeline.at(
                        Math.max(position.version(), timeline.first().version()))
                .time();
        return new Lag(versions, oldest.isBefore(now) ? Duration.between(oldest, now) : Duration.ZERO);
    }
}
