package app.tidemark.changes.store;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.engine.Sql;
import app.tidemark.log.FeedFile;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeKind;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeTally;
import app.tidemark.model.Schema;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.Scratch;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Runs a Spark query once, and puts its change rows in a {@link RowStore}. */
public final class Spooler {
    private final RowStore store;
    private final boolean reconstructed;
    private final Cancellation cancellation;

    public Spooler(RowStore store, boolean reconstructed, Cancellation cancellation) {
        this.store = store;
        this.reconstructed = reconstructed;
        this.cancellation = cancellation;
    }

    /** The schema's columns, and then the three feed columns. */
    public static Dataset<Row> inOrder(Dataset<Row> rows, Schema schema) {
        // Delta leaves columns of type void out of what it reads.
        Stream<Column> own = schema.fields().stream()
                .map(field -> field.type().equals("void") ? lit(null).as(field.name()) : col(Sql.name(field.name())));
        return rows.select(Stream.concat(own, ChangeRow.FEED_COLUMNS.stream().map(name -> col(name)))
                .toArray(Column[]::new));
    }

    /**
     * @param rows the schema's columns and then the three feed columns, under any names
     * @return a block for each version that has rows, oldest first
     */
    public List<Block> spoolInOrder(Dataset<Row> rows, Schema schema) {
        return spoolInOrder(rows, schema, List.of());
    }

    /** @param read the files that the rows are from. Removed files come first, and a change file's deletes stay in their place. */
    public List<Block> spoolInOrder(Dataset<Row> rows, Schema schema, List<FeedFile> read) {
        Set<Long> fromChangeFiles = read.stream()
                .filter(file -> file.role() == FeedFile.Role.CHANGES)
                .map(file -> file.commit().version())
                .collect(Collectors.toUnmodifiableSet());
        int layout = store.layoutId(schema, rows.schema().asNullable());
        Path folder = LocalFiles.writableFolder(store.folder().resolve("tasks-" + UUID.randomUUID()));
        try {
            return Haul.to(
                            folder,
                            rows.queryExecution()
                                    .toRdd()
                                    .toJavaRDD()
                                    .mapPartitionsWithIndex(new SpoolTask(rows.schema(), fromChangeFiles), true))
                    .stream()
                    .sorted(Comparator.comparing(Chunk.Parked::origin, Chunk.Origin.ORDER))
                    .collect(
                            Collectors.groupingBy(chunk -> chunk.origin().version(), TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(chunks -> block(chunks, layout))
                    .toList();
        } finally {
            Scratch.discard(folder);
        }
    }

    private Block block(List<Chunk.Parked> chunks, int layout) {
        ChangeTally tally = new ChangeTally();
        Set<String> files = new LinkedHashSet<>();
        Entries entries = store.entries()
                .write(out -> chunks.forEach(
                        chunk -> copy(chunk, files.add(chunk.origin().source()), layout, tally, out)));
        return new Block(chunks.get(0).origin().version(), entries, tally.counts(), List.copyOf(files), reconstructed);
    }

    private void copy(Chunk.Parked chunk, boolean newFile, int layout, ChangeTally tally, Consumer<Entry> out) {
        cancellation.check();
        ByteBuffer in = chunk.read();
        byte[] cells = new byte[0];
        boolean opensFile = newFile;
        while (in.hasRemaining()) {
            int length = in.getInt();
            ChangeKind kind = RowStore.KINDS.get(in.get());
            cells = length > cells.length ? new byte[length] : cells;
            in.get(cells, 0, length);
            out.accept(Entry.of(
                    store.append(layout, kind, opensFile, reconstructed, cells, length),
                    kind,
                    chunk.origin().version()));
            tally.add(kind);
            opensFile = false;
        }
    }
}
