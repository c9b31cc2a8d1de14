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
 * Hands rows back to Spark, unchanged and in order. They go in pieces, as broadcasts, which reach a cluster's executors and
 * which Spark moves to disk when its memory is short. Closing drops them.
 */
public final class BroadcastDatasetBuilder implements AutoCloseable {
    private static final int PIECE_BYTES = 4 << 20;

    private final SparkSession spark;
    private final StructType type;
    private final UnsafeProjection toBinary;
    private final List<Broadcast<byte[]>> pieces = new ArrayList<>();
    private final ByteArrayOutputStream open = new ByteArrayOutputStream();

    public BroadcastDatasetBuilder(SparkSession spark, StructType type) {
        this.spark = spark;
        this.type = type;
        this.toBinary = UnsafeProjection.create(type);
    }

    public void add(InternalRow row) {
        byte[] bytes = (row instanceof UnsafeRow ready ? ready : toBinary.apply(row)).getBytes();
        open.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
        open.writeBytes(bytes);
        if (open.size() > PIECE_BYTES) {
            endPiece();
        }
    }

    private void endPiece() {
        pieces.add(JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(open.toByteArray()));
        open.reset();
    }

    /** The rows so far, as one partition. */
    public Dataset<Row> toDataset() {
        endPiece();
        JavaRDD<InternalRow> source = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(List.copyOf(pieces), 1)
                .flatMap(new Unpack(type.size()));
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(source.rdd(), type, false);
    }

    @Override
    public void close() {
        if (!spark.sparkContext().isStopped()) {
            pieces.forEach(Broadcast::destroy);
        }
    }

    private record Unpack(int columns) implements FlatMapFunction<Broadcast<byte[]>, InternalRow> {
        @Override
        public Iterator<InternalRow> call(Broadcast<byte[]> piece) {
            ByteBuffer in = ByteBuffer.wrap(piece.value());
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
