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

/** Sorts any number of entries by a key of bytes, in bounded memory. Equal keys keep the order of their adding. */
public final class ExternalSorter implements AutoCloseable {
    private static final long MEMORY = 64L << 20;
    private static final Comparator<Keyed> BY_KEY = (a, b) -> Arrays.compareUnsigned(a.key, b.key);

    private final Path folder;
    private final long memory;
    private final Cancellation cancellation;
    private final RadixSortBuffer held = new RadixSortBuffer();
    private final List<Long> runEnds = new ArrayList<>();
    private @Nullable SpillFile spill;

    private static final class Keyed {
        private final byte[] key;
        private final RowRef entry;

        Keyed(byte[] key, RowRef entry) {
            this.key = key;
            this.entry = entry;
        }
    }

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

    public void add(byte[] key, RowRef entry) {
        cancellation.check();
        held.add(key, entry);
        if (held.bytes() > memory) {
            writeRun();
        }
    }

    private void writeRun() {
        SpillFile file = spill == null ? new SpillFile(folder) : spill;
        spill = file;
        ByteBuffer head = ByteBuffer.allocate(RowRef.BYTES + Integer.BYTES);
        held.drain((key, entry) -> {
            file.append(entry.writeTo(head.clear()).putInt(key.length).array(), head.capacity());
            file.append(key, key.length);
        });
        runEnds.add(file.size());
    }

    /** Hands over every key and entry in order. Call it once. */
    public void drain(BiConsumer<byte[], RowRef> out) {
        if (spill == null) {
            held.drain(out);
            return;
        }
        writeRun();
        PriorityQueue<Run> runs = new PriorityQueue<>(
                Comparator.comparing((Run run) -> run.head, BY_KEY).thenComparingLong(run -> run.end));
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
            out.accept(run.head.key, run.head.entry);
            if (run.position < run.end) {
                run.head = run.read();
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
        private final ReadAheadBuffer window;
        private final long end;
        private long position;
        private Keyed head;

        Run(ReadAheadBuffer window, long start, long end) {
            this.window = window;
            this.position = start;
            this.end = end;
            this.head = read();
        }

        private Keyed read() {
            ByteBuffer buffer = window.at(position, RowRef.BYTES + Integer.BYTES);
            RowRef entry = RowRef.readFrom(buffer);
            byte[] key = new byte[buffer.getInt()];
            position += RowRef.BYTES + Integer.BYTES;
            window.at(position, key.length).get(key);
            position += key.length;
            return new Keyed(key, entry);
        }
    }
}
