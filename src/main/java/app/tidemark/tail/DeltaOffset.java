package app.tidemark.tail;

import app.tidemark.i18n.Text;
import app.tidemark.model.Timeline;
import java.util.Comparator;

/**
 * A place in a table's feed: the next file to read is number {@code index} of {@code version}.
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

    /** The first commit of which something is still to be read. */
    public long nextCommit() {
        return snapshot ? version + 1 : version;
    }

    /** The last version of which something has been read. */
    public long lastVersionRead() {
        return index > 0 || snapshot ? version : version - 1;
    }

    public boolean startsSnapshot() {
        return snapshot && index == 0;
    }

    /** The end of one commit and the start of the next are one place. This gives it one name. */
    public DeltaOffset normalize(Timeline timeline) {
        boolean spent = !snapshot
                && index > 0
                && timeline.versions().contains(version)
                && index >= timeline.at(version).fileSummary().files();
        return spent ? before(version + 1) : this;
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
