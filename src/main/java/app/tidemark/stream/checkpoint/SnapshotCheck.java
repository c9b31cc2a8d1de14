package app.tidemark.stream.checkpoint;

import app.tidemark.log.FeedFileLister;
import app.tidemark.model.Coverage;
import app.tidemark.model.FeedOffset;
import app.tidemark.model.Gap;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.util.Optional;

/** Finds out whether a stream can still finish its initial snapshot. */
public final class SnapshotCheck {
    private SnapshotCheck() {}

    /** The snapshot's version and the reason, if the files from an offset on can no longer be read. */
    public static Optional<Gap> gap(Timeline timeline, FeedOffset from) {
        VersionRange version = VersionRange.of(from.version());
        if (!timeline.versions().contains(from.version())
                || timeline.at(from.version()).definition() == null) {
            return Optional.of(new Gap(version, Coverage.UNLOGGED));
        }
        return FeedFileLister.snapshotIsPresent(timeline.location(), from.version(), from.index())
                ? Optional.empty()
                : Optional.of(new Gap(version, Coverage.VACUUMED));
    }
}
