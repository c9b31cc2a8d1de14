package app.tidemark.tail;

import app.tidemark.i18n.Text;
import app.tidemark.model.Timeline;
import java.util.Comparator;

/**
 * An offset in a table's feed: the next file to read is number {@code index} of {@code version}.
 *
 * @param snapshot whether those are the files of the whole table at that version, rather than of its commit
 */
public record DeltaOffset(long version, long index, boolean snapshot) implements Offset, Comparable<DeltaOffset> {
    private static final Comparator<DeltaOffset> ORDER = Comparator.comparingLong(DeltaOffset::version)
            .thenComparing(DeltaOffset::snapshot)
            .thenComparingLong(DeltaOffset::index);

    public static DeltaOffset before(long version) {
        return new DeltaOffset(version, 0, false);
    }

    public static DeltaOffset snapshotOf(long version) {
        return new DeltaOffset(version, 0, true);
    }

    /** The first commit that has not been read completely. */
    public long nextCommit() {
        return snapshot ? version + 1 : version;
    }

    /** The last version that has been read, at least in part. */
    public long lastVersionRead() {
        return index > 0 || snapshot ? version : version - 1;
    }

    public boolean startsSnapshot() {
        return snapshot && index == 0;
    }

    /** Rewrites an offset at the end of a commit as the start of the next one, which is the same position. */
    public DeltaOffset normalize(Timeline timeline) {
        boolean atEnd = !snapshot
                && index > 0
                && timeline.versions().contains(version)
                && index >= timeline.at(version).fileSummary().files();
        return atEnd ? before(version + 1) : this;
    }

    @Override
    public int compareTo(DeltaOffset other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String inWords() {
        if (snapshot) {
            return Text.of("offset.snapshot", version, index);
        }
        return index == 0 ? Text.of("offset.before", version) : Text.of("offset.within", version, index);
    }
}
