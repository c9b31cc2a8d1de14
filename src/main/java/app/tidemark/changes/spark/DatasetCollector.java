package app.tidemark.changes.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.CommitRowsWriter;
import app.tidemark.changes.store.RowHeader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.log.FeedFile;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.ScratchFolder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Runs a Spark query once, and puts its change rows in a {@link RowStore}. */
public record DatasetCollector(RowStore store, boolean reconstructed, Cancellation cancellation) {

    private static final int CHUNKS_PER_FETCH = 128;

    private record Spill(String folder) implements FlatMapFunction<Iterator<RowChunk>, RowChunk.Spilled> {
        @Override
        public Iterator<RowChunk.Spilled> call(Iterator<RowChunk> chunks) {
            return RowChunk.spill(chunks, folder).iterator();
        }
    }

    private record KeyByPosition() implements PairFunction<RowChunk, Integer, RowChunk> {
        @Override
        public Tuple2<Integer, RowChunk> call(RowChunk chunk) {
            return new Tuple2<>(chunk.origin().task() + chunk.origin().number(), chunk);
        }
    }

    /** Selects the schema's columns, and then the three feed columns. */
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
     * @return the rows of each version that has any, oldest first
     */
    public List<CommitRows> collect(Dataset<Row> rows, Schema schema) {
        return collect(rows.select(col("*"), lit(0L), lit(RowHeader.NO_ROW_ID)), schema, List.of());
    }

    /**
     * @param rows as {@link ScannedRows} describes them
     * @param read the files that the rows' positions refer to
     */
    public List<CommitRows> collect(Dataset<Row> rows, Schema schema, List<FeedFile> read) {
        StructType type = ScannedRows.cellTypeOf(rows);
        int layout = store.layoutId(schema, type);
        Path folder = LocalFiles.writableFolder(store.folder().resolve("tasks-" + UUID.randomUUID()));
        try {
            JavaRDD<InternalRow> source = rows.queryExecution().toRdd().toJavaRDD();
            JavaRDD<RowChunk> chunks = source.mapPartitionsWithIndex(new ChunkTask(type, layout, reconstructed), true);
            Map<Long, List<RowChunk.Spilled>> byVersion = spillToDriver(chunks, folder.toString()).stream()
                    .sorted(Comparator.comparing(RowChunk.Spilled::origin, RowChunk.Origin.ORDER))
                    .collect(Collectors.groupingBy(RowChunk.Spilled::version, TreeMap::new, Collectors.toList()));
            return byVersion.values().stream()
                    .map(spilled -> storeVersion(spilled, read))
                    .toList();
        } finally {
            ScratchFolder.deleteQuietly(folder);
        }
    }

    /** Brings any number of chunks to the driver's disk, in bounded memory. */
    private static List<RowChunk.Spilled> spillToDriver(JavaRDD<RowChunk> chunks, String folder) {
        if (chunks.context().isLocal()) {
            return chunks.mapPartitions(new Spill(folder)).collect();
        }
        // A cluster's executors don't share this disk. They keep the chunks, which are then fetched a few at a time.
        chunks.persist(StorageLevel.DISK_ONLY());
        try {
            int fetches = (int) (chunks.count() / CHUNKS_PER_FETCH) + 1;
            Iterator<RowChunk> fetched = fetches == 1
                    ? chunks.collect().iterator()
                    : chunks.mapToPair(new KeyByPosition())
                            .partitionBy(new HashPartitioner(fetches))
                            .values()
                            .toLocalIterator();
            return RowChunk.spill(fetched, folder);
        } finally {
            chunks.unpersist(false);
        }
    }

    private CommitRows storeVersion(List<RowChunk.Spilled> chunks, List<FeedFile> read) {
        return CommitRowsWriter.write(store, chunks.get(0).version(), reconstructed, out -> {
            for (RowChunk.Spilled chunk : chunks) {
                cancellation.check();
                if (!read.isEmpty()) {
                    out.addFile(read.get(RowHeader.fileNumber(chunk.origin().position()))
                            .address());
                }
                ByteBuffer in = chunk.read();
                while (in.hasRemaining()) {
                    out.addEncoded(in);
                }
            }
        });
    }
}
