package app.tidemark.changes.cluster;

import app.tidemark.changes.spark.ParquetFileWriter;
import java.util.Iterator;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.sql.catalyst.InternalRow;

/** Writes all the lines of a result that is on a cluster to one Parquet file, in a single task. */
public record ClusterParquetWriter(ParquetFileWriter file) implements VoidFunction<Iterator<InternalRow>> {
    /** The lines are written in the result's own order, which has the oldest commit first unless it is sorted. */
    public void write(ClusterChanges changes, ChangeEncoder encoder) {
        changes.slice(0, changes.size()).encoded(encoder).coalesce(1).foreachPartition(this);
    }

    @Override
    public void call(Iterator<InternalRow> rows) {
        file.write(rows::forEachRemaining);
    }
}
