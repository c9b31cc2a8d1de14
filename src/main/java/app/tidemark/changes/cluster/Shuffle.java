package app.tidemark.changes.cluster;

import static org.apache.spark.sql.functions.col;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Moves byte strings between executors, through Spark SQL's own shuffle, which sorts them on disk. */
record Shuffle(SparkSession spark, int partitions) {
    private static final StructType TYPE = new StructType()
            .add("group", DataTypes.LongType, false)
            .add("key", DataTypes.BinaryType, false)
            .add("value", DataTypes.BinaryType, false);

    /** A row of a shuffle. */
    static InternalRow entry(long group, byte[] key, byte[] value) {
        return new GenericInternalRow(new Object[] {group, key, value});
    }

    static byte[] keyOf(InternalRow entry) {
        return entry.getBinary(1);
    }

    static byte[] valueOf(InternalRow entry) {
        return entry.getBinary(2);
    }

    /** Puts all entries of a group in one partition, and sorts each partition by key. */
    JavaRDD<InternalRow> group(JavaRDD<InternalRow> entries) {
        return sortedWithin(toDataset(spark, entries, TYPE).repartition(partitions, col("group")));
    }

    /** Sorts all entries by key. It reads them twice, the first time for a sample. */
    JavaRDD<InternalRow> sort(JavaRDD<InternalRow> entries) {
        return sortedWithin(toDataset(spark, entries, TYPE).repartitionByRange(partitions, col("key")));
    }

    private static JavaRDD<InternalRow> sortedWithin(Dataset<Row> entries) {
        return entries.sortWithinPartitions("key").queryExecution().toRdd().toJavaRDD();
    }

    static Dataset<Row> toDataset(SparkSession spark, JavaRDD<InternalRow> rows, StructType type) {
        return ((org.apache.spark.sql.classic.SparkSession) spark).internalCreateDataFrame(rows.rdd(), type, false);
    }
}
