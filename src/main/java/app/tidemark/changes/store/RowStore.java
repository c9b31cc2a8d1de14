package app.tidemark.changes.store;

import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.storage.ScratchFolder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Rows in a temporary folder, each addressed by its offset in one file. Closing deletes the folder. */
public final class RowStore implements AutoCloseable {

    private static final int RESULTS_KEPT = 3;

    private final Path folder;
    private final SpillFile rows;
    private final RowRefFile refs;
    private final Deque<RowRefFile> results = new ArrayDeque<>();
    private final List<RowLayout> layouts = new CopyOnWriteArrayList<>();
    private final ByteBuffer headerBytes = ByteBuffer.allocate(RowHeader.BYTES);

    public RowStore(ScratchFolder scratch) {
        this(scratch.newFolder("rows"));
    }

    /** @param folder an empty one, which the store then owns */
    public RowStore(Path folder) {
        this.folder = folder;
        rows = new SpillFile(folder);
        refs = new RowRefFile(folder);
    }

    public Path folder() {
        return folder;
    }

    public RowRefFile refs() {
        return refs;
    }

    /** A file for a short-lived list. The newest few stay readable, since the screen may still show an earlier one. */
    public synchronized RowRefFile newResultFile() {
        if (results.size() == RESULTS_KEPT) {
            results.remove().close();
        }
        results.add(new RowRefFile(folder));
        return results.getLast();
    }

    public List<RowLayout> layouts() {
        return List.copyOf(layouts);
    }

    public synchronized int layoutId(Schema schema, StructType sparkType) {
        for (int id = 0; id < layouts.size(); id++) {
            if (layouts.get(id).schema().equals(schema)
                    && layouts.get(id).sparkType().equals(sparkType)) {
                return id;
            }
        }
        layouts.add(new RowLayout(schema, sparkType));
        return layouts.size() - 1;
    }

    /** Returns the row's offset. */
    public synchronized long append(RowHeader header, byte[] cells, int length) {
        long offset = rows.size();
        rows.append(header.writeTo(headerBytes.clear(), length).array(), RowHeader.BYTES);
        rows.append(cells, length);
        return offset;
    }

    /** The disk space used. */
    public synchronized long bytes() {
        return rows.size()
                + refs.bytes()
                + results.stream().mapToLong(RowRefFile::bytes).sum();
    }

    public Cursor cursor() {
        return new Cursor();
    }

    @Override
    public synchronized void close() {
        results.forEach(RowRefFile::close);
        rows.close();
        refs.close();
        ScratchFolder.deleteQuietly(folder);
    }

    /** Reads rows for one thread, fastest in stored order. */
    public final class Cursor {
        private final ReadAheadBuffer input = new ReadAheadBuffer(rows);
        private UnsafeRow peeked = new UnsafeRow(0);
        private @Nullable Field peekedColumn;
        private int peekedId;
        private int peekedIndex;

        public StoredRow at(long offset) {
            ByteBuffer head = input.at(offset, RowHeader.BYTES);
            int length = head.getInt();
            RowHeader header = RowHeader.readFrom(head);
            return StoredRow.of(header, input.at(offset + RowHeader.BYTES, length), length, layouts);
        }

        /** One cell of a row, without the cost of copying the rest. Null also where the row has no such column. */
        public @Nullable Object cell(long offset, Field column) {
            ByteBuffer head = input.at(offset, RowHeader.BYTES);
            int length = head.getInt();
            int id = RowHeader.readFrom(head).layoutId();
            if (id != peekedId || !column.equals(peekedColumn)) {
                peekedId = id;
                peekedColumn = column;
                peekedIndex = layouts.get(id).schema().indexOf(column);
                peeked = new UnsafeRow(layouts.get(id).sparkType().size());
            }
            ByteBuffer bytes = input.at(offset + RowHeader.BYTES, length);
            peeked.pointTo(
                    bytes.array(), (long) Platform.BYTE_ARRAY_OFFSET + bytes.arrayOffset() + bytes.position(), length);
            return peekedIndex < 0 ? null : layouts.get(id).cell(peeked, peekedIndex);
        }

        public @Nullable StoredRow orNull(long offset) {
            return offset == RowRef.NONE ? null : at(offset);
        }
    }
}
