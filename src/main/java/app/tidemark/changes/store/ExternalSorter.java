package app.tidemark.changes.store;

import app.tidemark.concurrent.Cancellation;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Sorts any number of row references by a key of bytes, in bounded memory. The sort is stable. */
public final class ExternalSorter implements AutoCloseable {
    private static final long MEMORY = 64L << 20;

    private final Path folder;
    private final long memory;
    private final Cancellation cancellation;
    private final RadixSortBuffer inMemory = new RadixSortBuffer();
    private final List<Long> runEnds = new ArrayList<>();
    private @Nullable SpillFile spill;

    public ExternalSorter(RowStore store, Cancellation cancellation) {
        this(store.folder(), MEMORY, cancellation);
    }

    ExternalSorter(Path folder, long memory, Cancellation cancellation) {
        this.folder = folder;
        this.memory = memory;
        this.cancellation = cancellation;
    }

    /** A key that sorts as its numbers do, if none is negative. */
    public static byte[] key(long... numbers) {
        ByteBuffer key = ByteBuffer.allocate(numbers.length * Long.BYTES);
        for (long number : numbers) {
            key.putLong(number);
        }
        return key.array();
    }

    public void add(byte[] key, RowRef ref) {
        cancellation.check();
        inMemory.add(key, ref);
        if (inMemory.bytes() > memory) {
            writeRun();
        }
    }

    private void writeRun() {
        SpillFile file = spill == null ? new SpillFile(folder) : spill;
        spill = file;
        ByteBuffer head = ByteBuffer.allocate(RowRef.BYTES + Integer.BYTES);
        inMemory.drain((key, ref) -> {
            file.append(ref.writeTo(head.clear()).putInt(key.length).array(), head.capacity());
            file.append(key, key.length);
        });
        runEnds.add(file.size());
    }

    /** Emits every key and reference in order. Call it once. */
    public void drain(BiConsumer<byte[], RowRef> out) {
        if (spill == null) {
            inMemory.drain(out);
            return;
        }
        writeRun();
        PriorityQueue<Run> runs =
                new PriorityQueue<>(Comparator.comparing((Run run) -> run.key, Arrays::compareUnsigned)
                        .thenComparingLong(run -> run.end));
        long start = 0;
        for (long end : runEnds) {
            if (start < end) {
                runs.add(new Run(new ReadAheadBuffer(spill), start, end));
            }
            start = end;
        }
        while (!runs.isEmpty()) {
            cancellation.check();
            Run run = runs.remove();
            out.accept(run.key, run.ref);
            if (run.position < run.end) {
                run.advance();
                runs.add(run);
            }
        }
    }

    @Override
    public void close() {
        if (spill != null) {
            spill.close();
        }
    }

    private static final class Run {
        private final ReadAheadBuffer input;
        private final long end;
        private long position;
        private byte[] key;
        private RowRef ref;

        Run(ReadAheadBuffer input, long start, long end) {
            this.input = input;
            this.position = start;
            this.end = end;
            advance();
        }

        private void advance() {
            ByteBuffer buffer = input.at(position, RowRef.BYTES + Integer.BYTES);
            ref = RowRef.readFrom(buffer);
            key = new byte[buffer.getInt()];
            position += RowRef.BYTES + Integer.BYTES;
            input.at(position, key.length).get(key);
            position += key.length;
        }
    }
}
