package app.tidemark.source.pull;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.connector.read.streaming.Offset;
import org.apache.spark.sql.connector.read.streaming.ReadLimit;
import org.apache.spark.sql.connector.read.streaming.ReadMaxRows;
import org.apache.spark.sql.connector.read.streaming.SupportsAdmissionControl;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A Spark stream that fetches each batch during planning, because its end offset is known only after fetching. The
 * events go to the tasks as broadcasts, which reach a cluster's executors and which Spark can spill to disk.
 */
final class PullStream implements MicroBatchStream, SupportsAdmissionControl {
    private static final int CHUNK_BYTES = 2 << 20;

    private final PullTable table;
    private final long limit;
    private final List<Chunk> chunks = new CopyOnWriteArrayList<>();
    private List<String> fetched = List.of();

    PullStream(PullTable table, long limit) {
        this.table = table;
        this.limit = limit;
    }

    @Override
    public ReadLimit getDefaultReadLimit() {
        return ReadLimit.maxRows(limit);
    }

    @Override
    public Offset initialOffset() {
        return deserializeOffset(table.start());
    }

    @Override
    public Offset deserializeOffset(String json) {
        return new Offset() {
            @Override
            public String json() {
                return json;
            }
        };
    }

    @Override
    public Offset latestOffset() {
        throw new UnsupportedOperationException("Spark gives a source with admission control its limit");
    }

    @Override
    public Offset latestOffset(Offset from, ReadLimit allowed) {
        destroyChunks();
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        long maxEvents = allowed instanceof ReadMaxRows most ? most.maxRows() : Long.MAX_VALUE;
        String end = table.fetcher().pull(from.json(), maxEvents, event -> {
            buffer.writeBytes((event.toJson() + "\n").getBytes(UTF_8));
            if (buffer.size() > CHUNK_BYTES) {
                finishChunk(buffer);
            }
        });
        finishChunk(buffer);
        fetched = List.of(from.json(), end);
        return deserializeOffset(end);
    }

    private void finishChunk(ByteArrayOutputStream buffer) {
        if (buffer.size() > 0) {
            SparkContext context = table.spark().sparkContext();
            chunks.add(new Chunk(JavaSparkContext.fromSparkContext(context).broadcast(buffer.toByteArray())));
            buffer.reset();
        }
    }

    @Override
    public InputPartition[] planInputPartitions(Offset from, Offset to) {
        if (!fetched.equals(List.of(from.json(), to.json()))) {
            throw new IllegalStateException("Spark asks for a batch other than the one that was fetched");
        }
        return chunks.toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new Readers();
    }

    @Override
    public void commit(Offset end) {
        // Spark commits a batch after planning the next one, which has already dropped this one's broadcasts.
    }

    @Override
    public void stop() {
        destroyChunks();
    }

    private void destroyChunks() {
        if (!table.spark().sparkContext().isStopped()) {
            chunks.forEach(chunk -> chunk.lines().destroy());
        }
        chunks.clear();
    }

    private record Chunk(Broadcast<byte[]> lines) implements InputPartition {}

    private record Readers() implements PartitionReaderFactory {
        @Override
        public PartitionReader<InternalRow> createReader(InputPartition partition) {
            String text = new String(((Chunk) partition).lines().value(), UTF_8);
            Iterator<String> lines = text.lines().iterator();
            return new PartitionReader<>() {
                private String line = "";

                @Override
                public boolean next() {
                    line = lines.hasNext() ? lines.next() : "";
                    return !line.isEmpty();
                }

                @Override
                public InternalRow get() {
                    return new GenericInternalRow(new Object[] {UTF8String.fromString(line)});
                }

                @Override
                public void close() {}
            };
        }
    }
}
