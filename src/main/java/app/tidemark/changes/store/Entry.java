package app.tidemark.changes.store;

import app.tidemark.model.ChangeKind;
import java.nio.ByteBuffer;

/** One line of a result, as the places of its rows in a {@link RowStore}. One of the two may be {@link #NONE}. */
public record Entry(long before, long after, long version) {
    public static final long NONE = -1;
    static final int BYTES = 3 * Long.BYTES;

    public static Entry of(long place, ChangeKind kind, long version) {
        return kind.isAfter() ? new Entry(NONE, place, version) : new Entry(place, NONE, version);
    }

    /** The row after the change, or else the one before it. */
    public long latest() {
        return after == NONE ? before : after;
    }

    /** The row that was stored first. */
    public long first() {
        return isPair() ? Math.min(before, after) : latest();
    }

    public boolean isPair() {
        return before != NONE && after != NONE;
    }

    ByteBuffer writeTo(ByteBuffer buffer) {
        return buffer.putLong(before).putLong(after).putLong(version);
    }

    static Entry readFrom(ByteBuffer buffer) {
        return new Entry(buffer.getLong(), buffer.getLong(), buffer.getLong());
    }
}
