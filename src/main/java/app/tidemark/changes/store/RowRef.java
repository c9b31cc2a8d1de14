package app.tidemark.changes.store;

import app.tidemark.model.ChangeType;
import java.nio.ByteBuffer;

/** One line of a result, as the offsets of its rows in a {@link RowStore}. One of the two may be {@link #NONE}. */
public record RowRef(long before, long after, long version) {
    public static final long NONE = -1;
    static final int BYTES = 3 * Long.BYTES;

    public static RowRef of(long offset, ChangeType kind, long version) {
        return kind.isAfter() ? new RowRef(NONE, offset, version) : new RowRef(offset, NONE, version);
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

    static RowRef readFrom(ByteBuffer buffer) {
        return new RowRef(buffer.getLong(), buffer.getLong(), buffer.getLong());
    }
}
