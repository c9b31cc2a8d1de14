package app.tidemark.changes.store;

import app.tidemark.model.ChangeCounter;
import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Appends the rows of one version to a {@link RowStore}, and counts them. */
public final class CommitRowsWriter {
    private final RowStore store;
    private final long version;
    private final Consumer<RowRef> out;
    private final ChangeCounter counter;
    private final Set<String> files;

    private CommitRowsWriter(
            RowStore store, long version, Consumer<RowRef> out, ChangeCounter counter, Set<String> files) {
        this.store = store;
        this.version = version;
        this.out = out;
        this.counter = counter;
        this.files = files;
    }

    /** Returns the rows that {@code source} adds to its argument. */
    public static CommitRows write(
            RowStore store, long version, boolean reconstructed, Consumer<CommitRowsWriter> source) {
        ChangeCounter counter = new ChangeCounter();
        Set<String> files = new LinkedHashSet<>();
        RowRefList refs =
                store.refs().write(out -> source.accept(new CommitRowsWriter(store, version, out, counter, files)));
        return new CommitRows(version, refs, counter.counts(), List.copyOf(files), reconstructed);
    }

    /** Records that some of the rows come from a file. */
    public void addFile(String address) {
        files.add(address);
    }

    public void add(RowHeader header, byte[] cells, int length) {
        out.accept(RowRef.of(store.append(header, cells, length), header.kind(), version));
        counter.add(header.kind());
    }

    /** Adds the next row of a buffer, where it is a header followed by its cells. */
    public void addEncoded(ByteBuffer in) {
        byte[] cells = new byte[in.getInt()];
        RowHeader header = RowHeader.readFrom(in);
        in.get(cells);
        add(header, cells, cells.length);
    }
}
