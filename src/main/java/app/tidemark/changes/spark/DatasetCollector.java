package app.tidemark.changes.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.log.FeedFile;
import app.tidemark.model.ChangeCounter;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.ScratchFolder;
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
public final class DatasetCollector {
    private final RowStore store;
    private final boolean reconstructed;
    private final Cancellation cancellation;

    public DatasetCollector(RowStore store, boolean reconstructed, Cancellation cancellation) {
        this.store = store;
        this.reconstructed = reconstructed;
        this.cancellation = cancellation;
    }

    /** The schema's columns, and then the three feed columns. */
    public static Dataset<Row> selectInSchemaOrder(Dataset<Row> rows, Schema schema) {
        // Delta leaves columns of type void out of what it reads.
        Stream<Column> own = schema.fields().stream()
                .map(field -> field.is(ColumnType.Kind.VOID)
                        ? lit(null).as(field.name())
                        : col(SqlQuoting.identifier(field.name())));
        return rows.select(Stream.concat(own, ChangeRow.FEED_COLUMNS.stream().map(name -> col(name)))
                .toArray(Column[]::new));
    }

    /**
     * @param rows the schema's columns and then the three feed columns, under any names
     * @return a block for each version that has rows, oldest first
     */
    public List<CommitRows> collect(Dataset<Row> rows, Schema schema) {
        return collect(rows, schema, List.of());
    }

    /** @param read the files that the rows are from. Removed files come first, and a change file's deletes stay in their place. */
    public List<CommitRows> collect(Dataset<Row> rows, Schema schema, List<FeedFile> read) {
        Set<Long> fromChangeFiles = read.stream()
                .filter(file -> file.role() == FeedFile.Role.CHANGES)
                .map(file -> file.commit().version())
                .collect(Collectors.toUnmodifiableSet());
        int layout = store.layoutId(schema, rows.schema().asNullable());
        Path folder = LocalFiles.writableFolder(store.folder().resolve("tasks-" + UUID.randomUUID()));
        try {
            return ChunkCollector.collect(
                            folder,
                            rows.queryExecution()
                                    .toRdd()
                                    .toJavaRDD()
                                    .mapPartitionsWithIndex(new ChunkTask(rows.schema(), fromChangeFiles), true))
                    .stream()
                    .sorted(Comparator.comparing(RowChunk.Spilled::origin, RowChunk.Origin.ORDER))
                    .collect(Collectors.groupingBy(
                            chunk -> chunk.origin().file().version(), TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .map(chunks -> block(chunks, layout))
                    .toList();
        } finally {
            ScratchFolder.deleteQuietly(folder);
        }
    }

    private CommitRows block(List<RowChunk.Spilled> chunks, int layout) {
        ChangeCounter tally = new ChangeCounter();
        Set<String> files = new LinkedHashSet<>();
        RowRefList entries = store.refs()
                .write(out -> chunks.forEach(
                        chunk -> copy(chunk, files.add(chunk.origin().file().address()), layout, tally, out)));
        return new CommitRows(
                chunks.get(0).origin().file().version(), entries, tally.counts(), List.copyOf(files), reconstructed);
    }

    private void copy(RowChunk.Spilled chunk, boolean newFile, int layout, ChangeCounter tally, Consumer<RowRef> out) {
        cancellation.check();
        ByteBuffer in = chunk.read();
        byte[] cells = new byte[0];
        boolean opensFile = newFile;
        while (in.hasRemaining()) {
            int length = in.getInt();
            ChangeType kind = RowStore.KINDS.get(in.get());
            cells = length > cells.length ? new byte[length] : cells;
            in.get(cells, 0, length);
            out.accept(RowRef.of(
                    store.append(layout, kind, opensFile, reconstructed, cells, length),
                    kind,
                    chunk.origin().file().version()));
            tally.add(kind);
            opensFile = false;
        }
    }
}
