package app.tidemark.changes.store;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Row references with their keys, packed in one array and sorted by radix. Millions of small objects would take several
 * times the memory, and garbage collection would stall the window.
 */
final class RadixSortBuffer {
    private static final int HEADER = RowRef.BYTES + Integer.BYTES;
    /** The bytes that sorting needs for each record: two copies of its start and of one digit of its key. */
    private static final int OVERHEAD = 2 * (Integer.BYTES + Long.BYTES);
    /** The key bytes in one digit. A digit is a long, whose last byte is the number of key bytes left, up to 8. */
    private static final int DIGIT_BYTES = Long.BYTES - 1;

    private static final int INSERTION_SORT_MAX = 24;
    private static final int RADIX = 1 << Byte.SIZE;

    private ByteBuffer records = ByteBuffer.allocate(1 << 10);
    private int[] starts = new int[INSERTION_SORT_MAX];
    private int count;

    private record Group(int from, int until, int depth) {}

    long bytes() {
        return records.position() + (long) count * OVERHEAD;
    }

    void add(byte[] key, RowRef ref) {
        if (records.remaining() < HEADER + key.length) {
            records = ByteBuffer.allocate(records.capacity() + records.capacity() / 2 + HEADER + key.length)
                    .put(records.flip());
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count++] = records.position();
        ref.writeTo(records).putInt(key.length).put(key);
    }

    /** Emits every key and reference in stable sorted order, and empties the buffer. */
    void drain(BiConsumer<byte[], RowRef> out) {
        sort();
        for (int i = 0; i < count; i++) {
            RowRef ref = RowRef.readFrom(records.position(starts[i]));
            byte[] key = new byte[records.getInt()];
            records.get(key);
            out.accept(key, ref);
        }
        records.clear();
        count = 0;
    }

    private void sort() {
        long[] digits = new long[count];
        long[] spareDigits = new long[count];
        int[] spareStarts = new int[count];
        Deque<Group> pending = new ArrayDeque<>(List.of(new Group(0, count, 0)));
        while (!pending.isEmpty()) {
            Group group = pending.pop();
            for (int i = group.from(); i < group.until(); i++) {
                digits[i] = digitAt(starts[i], group.depth());
            }
            if (group.until() - group.from() <= INSERTION_SORT_MAX) {
                insertionSort(digits, group);
            } else {
                radixSort(digits, spareDigits, spareStarts, group);
            }
            for (int from = group.from(), until = from; from < group.until(); from = until) {
                while (until < group.until() && digits[until] == digits[from]) {
                    until++;
                }
                if (until - from > 1 && (digits[from] & 0xff) > DIGIT_BYTES) {
                    pending.push(new Group(from, until, group.depth() + DIGIT_BYTES));
                }
            }
        }
    }

    private long digitAt(int start, int depth) {
        int left = records.getInt(start + RowRef.BYTES) - depth;
        int at = start + HEADER + depth;
        if (left > DIGIT_BYTES) {
            return (records.getLong(at) & ~0xffL) | Long.BYTES;
        }
        long digit = left;
        for (int i = 0; i < left; i++) {
            digit |= Byte.toUnsignedLong(records.get(at + i)) << (Byte.SIZE * (DIGIT_BYTES - i));
        }
        return digit;
    }

    private void insertionSort(long[] digits, Group group) {
        for (int i = group.from() + 1; i < group.until(); i++) {
            long digit = digits[i];
            int start = starts[i];
            int to = i;
            for (; to > group.from() && Long.compareUnsigned(digits[to - 1], digit) > 0; to--) {
                digits[to] = digits[to - 1];
                starts[to] = starts[to - 1];
            }
            digits[to] = digit;
            starts[to] = start;
        }
    }

    /** One stable pass for each byte in which the digits differ, the last byte first. */
    private void radixSort(long[] digits, long[] spareDigits, int[] spareStarts, Group group) {
        int from = group.from();
        int size = group.until() - from;
        long differing = 0;
        for (int i = from; i < group.until(); i++) {
            differing |= digits[i] ^ digits[from];
        }
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((differing >>> shift & 0xff) == 0) {
                continue;
            }
            int[] bucketStarts = new int[RADIX + 1];
            for (int i = from; i < group.until(); i++) {
                bucketStarts[(int) (digits[i] >>> shift & 0xff) + 1]++;
            }
            for (int bucket = 1; bucket < RADIX; bucket++) {
                bucketStarts[bucket] += bucketStarts[bucket - 1];
            }
            for (int i = from; i < group.until(); i++) {
                int to = bucketStarts[(int) (digits[i] >>> shift & 0xff)]++;
                spareDigits[to] = digits[i];
                spareStarts[to] = starts[i];
            }
            System.arraycopy(spareDigits, 0, digits, from, size);
            System.arraycopy(spareStarts, 0, starts, from, size);
        }
    }
}
