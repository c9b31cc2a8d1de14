package app.tidemark.changes.spark;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;

/**
 * Builds a Dataset from rows on the driver, in order. The rows are sent as broadcasts, which reach a cluster's
 * executors and which Spark spills to disk when memory is short. Closing destroys the broadcasts.
 */
public final class BroadcastDatasetBuilder implements AutoCloseable {
    private static final int BROADCAST_BYTES = 4 << 20;

    private final SparkSession spark;
    private final StructType type;
    private final UnsafeProjection toBinary;
    private final List<Broadcast<byte[]>> broadcasts = new ArrayList<>();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    public BroadcastDatasetBuilder(SparkSession spark, StructType type) {
        this.spark = spark;
        this.type = type;
        this.toBinary = UnsafeProjection.create(type);
    }

    public void add(InternalRow row) {
        byte[] bytes = (row instanceof UnsafeRow ready ? ready : toBinary.apply(row)).getBytes();
        buffer.writeBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        buffer.writeBytes(bytes);
        if (buffer.size() > BROADCAST_BYTES) {
            broadcastBuffer();
        }
    }

    private void broadcastBuffer() {
        broadcasts.add(JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(buffer.toByteArray()));
        buffer.reset();
    }

    /** The rows so far, as one partition. */
    public Dataset<Row> toDataset() {
        broadcastBuffer();
        JavaRDD<InternalRow> source = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(List.copyOf(broadcasts), 1)
                .flatMap(new DecodeRows(type.size()));
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(source.rdd(), type, false);
    }

    @Override
    public void close() {
        if (!spark.sparkContext().isStopped()) {
            broadcasts.forEach(Broadcast::destroy);
        }
    }

    private record DecodeRows(int columns) implements FlatMapFunction<Broadcast<byte[]>, InternalRow> {
        @Override
        public Iterator<InternalRow> call(Broadcast<byte[]> broadcast) {
            ByteBuffer in = ByteBuffer.wrap(broadcast.value());
            List<InternalRow> rows = new ArrayList<>();
            while (in.hasRemaining()) {
                byte[] bytes = new byte[in.getInt()];
                in.get(bytes);
                UnsafeRow row = new UnsafeRow(columns);
                row.pointTo(bytes, bytes.length);
                rows.add(row);
            }
            return rows.iterator();
        }
    }
}
