package app.tidemark.stream;

import app.tidemark.model.Commit;
import app.tidemark.model.Destination;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.Ranges;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import java.time.Instant;

/** Works out the offset at which a new tail of a Delta table starts. */
public final class StartOffsets {
    private StartOffsets() {}

    public static FeedOffset resolve(Timeline timeline, TailStart start, Destination destination) {
        Commit latest = timeline.latest();
        long version = latest.version() + 1;
        if (start instanceof TailStart.At at) {
            boolean next = at.position().equals(new Position.Version(version))
                    || (Ranges.disambiguated(timeline, at.position()) instanceof Position.Time time
                            && time.start().isAfter(latest.time())
                            && time.start().isBefore(Instant.now()));
            version = next ? version : Ranges.start(timeline, at.position());
        }
        // Without the rows from before its start, a mirror could never equal its source.
        boolean snapshot =
                start instanceof TailStart.Snapshot || (destination.kind() == Destination.Kind.MIRROR && version > 0);
        return snapshot ? FeedOffset.snapshotOf(latest.version()) : FeedOffset.before(version);
    }

    /** Resolves the start, and throws if the tail would have nothing to read. */
    public static FeedOffset resolveReadable(
            Timeline timeline, TailStart wanted, Destination destination, TailListener listener) {
        FeedOffset start = resolve(timeline, wanted, destination);
        if (start.snapshot() || start.version() > timeline.lastDefined().version()) {
            timeline.requireIntact();
        }
        boolean pastIsRecorded = !start.snapshot()
                && timeline.commits().stream()
                        .anyMatch(commit -> commit.version() >= start.version() && commit.isRecorded());
        if (!timeline.table().feedOn() && !pastIsRecorded) {
            throw Problem.of("problem.tail.feedOff", timeline.location().name());
        }
        if (start.snapshot() && wanted instanceof TailStart.At) {
            listener.note(Text.of("tail.mirrorStart"));
        }
        return start;
    }
}
