package app.tidemark.stream.delta;

import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.Commit;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.stream.TailListener;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailStart;
import java.time.Instant;

/** Works out the offset at which a new tail of a Delta table starts. */
public final class StartOffsets {
    private StartOffsets() {}

    public static DeltaOffset resolve(Timeline timeline, TailStart start, Destination destination) {
        Commit latest = timeline.latest();
        long version = latest.version() + 1;
        if (start instanceof TailStart.At at) {
            boolean next = at.position().equals(new VersionSpec.Version(version))
                    || (VersionResolver.disambiguated(timeline, at.position()) instanceof VersionSpec.Time time
                            && time.start().isAfter(latest.time())
                            && time.start().isBefore(Instant.now()));
            version = next ? version : VersionResolver.start(timeline, at.position());
        }
        // Without the rows from before its start, a mirror could never equal its source.
        boolean snapshot =
                start instanceof TailStart.Snapshot || (destination.kind() == Destination.Kind.MIRROR && version > 0);
        return snapshot ? DeltaOffset.snapshotOf(latest.version()) : DeltaOffset.before(version);
    }

    /** Resolves the start, and throws if the tail would have nothing to read. */
    public static DeltaOffset resolveReadable(
            Timeline timeline, TailStart wanted, Destination destination, TailListener listener) {
        DeltaOffset start = resolve(timeline, wanted, destination);
        if (start.snapshot() || start.version() > timeline.lastDefined().version()) {
            timeline.requireIntact();
        }
        boolean pastIsRecorded = !start.snapshot()
                && timeline.commits().stream()
                        .anyMatch(commit -> commit.version() >= start.version() && commit.isRecorded());
        if (!timeline.table().feedOn() && !pastIsRecorded) {
            throw ErrorCode.TAIL_FEED_OFF.exception(timeline.location().name());
        }
        if (start.snapshot() && wanted instanceof TailStart.At) {
            listener.note(Text.of("tail.mirrorStart"));
        }
        return start;
    }
}
