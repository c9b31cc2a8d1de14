package app.tidemark.changes.spark;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Brings any number of chunks to the driver's disk, in bounded memory. */
final class ChunkCollector {
    private static final int CHUNKS_AT_ONCE = 128;

    private ChunkCollector() {}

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

    static List<RowChunk.Spilled> collect(Path folder, JavaRDD<RowChunk> chunks) {
        if (chunks.context().isLocal()) {
            return chunks.mapPartitions(new Spill(folder.toString())).collect();
        }
        // A cluster's executors don't share this disk. They keep the chunks, which are then fetched a few at a time.
        chunks.persist(StorageLevel.DISK_ONLY());
        try {
            int trips = (int) (chunks.count() / CHUNKS_AT_ONCE) + 1;
            return RowChunk.spill(
                    trips == 1
                            ? chunks.collect().iterator()
                            : chunks.mapToPair(new KeyByPosition())
                                    .partitionBy(new HashPartitioner(trips))
                                    .values()
                                    .toLocalIterator(),
                    folder.toString());
        } finally {
            chunks.unpersist(false);
        }
    }
}
