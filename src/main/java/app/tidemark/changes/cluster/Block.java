package app.tidemark.changes.cluster;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.RowLayout;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.model.ViewKind;
import com.google.common.collect.AbstractIterator;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive lines of a result, which are cached and fetched together. Each is a sort key and a change.
 *
 * @param totals what the task counted, in its last block
 */
@SuppressWarnings("ArrayRecordComponent")
record Block(byte[] bytes, Shape shape, List<VersionTotals> totals) implements Serializable {
    /** A block ends once it reaches this size. */
    private static final int BYTES = 1 << 18;

    private static final byte BEFORE = 1;
    private static final byte AFTER = 2;

    /** @param pairs which of its lines have two rows */
    record Shape(int lines, BitSet pairs) implements Serializable {}

    /** Layout: which rows follow, the version, the rows. */
    static byte[] encode(StoredChange change) {
        byte[] before = change.before() == null ? new byte[0] : change.before().encode();
        byte[] after = change.after() == null ? new byte[0] : change.after().encode();
        return ByteBuffer.allocate(1 + Long.BYTES + before.length + after.length)
                .put((byte) ((before.length > 0 ? BEFORE : 0) | (after.length > 0 ? AFTER : 0)))
                .putLong(change.version())
                .put(before)
                .put(after)
                .array();
    }

    /** Packs the entries of a shuffle. There is always a last block, even if it has no line. */
    static Iterator<Block> pack(Iterator<InternalRow> entries, Supplier<List<VersionTotals>> totals) {
        return new AbstractIterator<>() {
            private boolean ended;

            @Override
            protected @Nullable Block computeNext() {
                if (ended) {
                    return endOfData();
                }
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                BitSet pairs = new BitSet();
                int lines = 0;
                while (out.size() < BYTES && entries.hasNext()) {
                    InternalRow entry = entries.next();
                    byte[] key = Shuffle.keyOf(entry);
                    byte[] value = Shuffle.valueOf(entry);
                    out.writeBytes(ByteBuffer.allocate(2 * Integer.BYTES)
                            .putInt(key.length)
                            .putInt(value.length)
                            .array());
                    out.writeBytes(key);
                    out.writeBytes(value);
                    pairs.set(lines++, value[0] == (BEFORE | AFTER));
                }
                ended = !entries.hasNext();
                return new Block(out.toByteArray(), new Shape(lines, pairs), ended ? totals.get() : List.of());
            }
        };
    }

    /** Its lines as the entries of a shuffle. */
    List<InternalRow> entries() {
        List<InternalRow> entries = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        while (in.hasRemaining()) {
            byte[] key = new byte[in.getInt()];
            byte[] value = new byte[in.getInt()];
            in.get(key).get(value);
            entries.add(Shuffle.entry(0, key, value));
        }
        return entries;
    }

    /** Decodes the lines from one index up to another, as far as the block has them. */
    List<StoredChange> changes(long from, long until, ViewKind view, List<RowLayout> layouts) {
        return entries().stream()
                .limit(until)
                .skip(Math.max(0, from))
                .map(entry -> {
                    ByteBuffer in = ByteBuffer.wrap(Shuffle.valueOf(entry));
                    byte sides = in.get();
                    long version = in.getLong();
                    StoredRow before = (sides & BEFORE) == 0 ? null : StoredRow.decode(in, layouts);
                    StoredRow after = (sides & AFTER) == 0 ? null : StoredRow.decode(in, layouts);
                    return StoredChange.of(view, version, before, after);
                })
                .toList();
    }
}
