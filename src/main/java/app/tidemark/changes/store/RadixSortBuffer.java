package app.tidemark.changes.store;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Entries with their keys, packed in one array and sorted by radix. Millions of small objects would take several times
 * the memory, and the collector's pauses would stall the window.
 */
final class RadixSortBuffer {
    private static final int HEAD = RowRef.BYTES + Integer.BYTES;
    /** Each record's start, and for the sort a piece of its key, in two copies. */
    private static final int OVERHEAD = 2 * (Integer.BYTES + Long.BYTES);
    /** The bytes of a key in one piece. The piece's last byte says how many of them there were. */
    private static final int PIECE = Long.BYTES - 1;

    private static final int FEW = 24;
    private static final int DIGITS = 1 << Byte.SIZE;

    private ByteBuffer records = ByteBuffer.allocate(1 << 10);
    private int[] starts = new int[FEW];
    private int count;

    private record Group(int from, int until, int depth) {}

    long bytes() {
        return records.position() + (long) count * OVERHEAD;
    }

    void add(byte[] key, RowRef entry) {
        if (records.remaining() < HEAD + key.length) {
            records = ByteBuffer.allocate(records.capacity() + records.capacity() / 2 + HEAD + key.length)
                    .put(records.flip());
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count++] = records.position();
        entry.writeTo(records).putInt(key.length).put(key);
    }

    /** Hands over every key and entry in order, equal keys as they were added, and is then empty. */
    void drain(BiConsumer<byte[], RowRef> out) {
        sort();
        for (int i = 0; i < count; i++) {
            RowRef entry = RowRef.readFrom(records.position(starts[i]));
            byte[] key = new byte[records.getInt()];
            records.get(key);
            out.accept(key, entry);
        }
        records.clear();
        count = 0;
    }

    private void sort() {
        long[] pieces = new long[count];
        long[] sparePieces = new long[count];
        int[] spareStarts = new int[count];
        Deque<Group> pending = new ArrayDeque<>(List.of(new Group(0, count, 0)));
        while (!pending.isEmpty()) {
            Group group = pending.pop();
            for (int i = group.from(); i < group.until(); i++) {
                pieces[i] = piece(starts[i], group.depth());
            }
            if (group.until() - group.from() <= FEW) {
                insert(pieces, group);
            } else {
                distribute(pieces, sparePieces, spareStarts, group);
            }
            for (int from = group.from(), until = from; from < group.until(); from = until) {
                while (until < group.until() && pieces[until] == pieces[from]) {
                    until++;
                }
                if (until - from > 1 && (pieces[from] & 0xff) > PIECE) {
                    pending.push(new Group(from, until, group.depth() + PIECE));
                }
            }
        }
    }

    private long piece(int start, int depth) {
        int left = records.getInt(start + RowRef.BYTES) - depth;
        int at = start + HEAD + depth;
        if (left > PIECE) {
            return (records.getLong(at) & ~0xffL) | Long.BYTES;
        }
        long piece = left;
        for (int i = 0; i < left; i++) {
            piece |= Byte.toUnsignedLong(records.get(at + i)) << (Byte.SIZE * (PIECE - i));
        }
        return piece;
    }

    private void insert(long[] pieces, Group group) {
        for (int i = group.from() + 1; i < group.until(); i++) {
            long piece = pieces[i];
            int start = starts[i];
            int to = i;
            for (; to > group.from() && Long.compareUnsigned(pieces[to - 1], piece) > 0; to--) {
                pieces[to] = pieces[to - 1];
                starts[to] = starts[to - 1];
            }
            pieces[to] = piece;
            starts[to] = start;
        }
    }

    /** One stable pass for each byte in which the pieces differ, the last byte first. */
    private void distribute(long[] pieces, long[] sparePieces, int[] spareStarts, Group group) {
        int from = group.from();
        int size = group.until() - from;
        long differing = 0;
        for (int i = from; i < group.until(); i++) {
            differing |= pieces[i] ^ pieces[from];
        }
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((differing >>> shift & 0xff) == 0) {
                continue;
            }
            int[] places = new int[DIGITS + 1];
            for (int i = from; i < group.until(); i++) {
                places[(int) (pieces[i] >>> shift & 0xff) + 1]++;
            }
            for (int digit = 1; digit < DIGITS; digit++) {
                places[digit] += places[digit - 1];
            }
            for (int i = from; i < group.until(); i++) {
                int to = places[(int) (pieces[i] >>> shift & 0xff)]++;
                sparePieces[to] = pieces[i];
                spareStarts[to] = starts[i];
            }
            System.arraycopy(sparePieces, 0, pieces, from, size);
            System.arraycopy(spareStarts, 0, starts, from, size);
        }
    }
}
