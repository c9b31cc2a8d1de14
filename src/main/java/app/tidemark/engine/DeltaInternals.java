package app.tidemark.engine;

import app.tidemark.model.Timeline;
import app.tidemark.storage.TableRef;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.Snapshot;

/** The one place that touches delta-spark's internal classes. */
public final class DeltaInternals {
    private DeltaInternals() {}

    /** Makes Delta forget a table that was at this path before. */
    static void invalidateIfStale(SparkSession spark, TableRef table, String tableId) {
        if (!DeltaLog.forTable(spark, pathOf(table))
                .unsafeVolatileSnapshot()
                .metadata()
                .id()
                .equals(tableId)) {
            invalidate(spark, table);
        }
    }

    /** The same, and also a later state of this table, from before an older copy took its place. */
    public static void invalidateIfStale(SparkSession spark, TableRef table, Timeline now) {
        Snapshot cached = DeltaLog.forTable(spark, pathOf(table)).unsafeVolatileSnapshot();
        if (!cached.metadata().id().equals(now.table().id())
                || cached.version() > now.latest().version()) {
            invalidate(spark, table);
        }
    }

    /** The folder of the Delta table that a name means in a session, as Hadoop spells it. */
    public static String pathOfTableNamed(SparkSession spark, String name) {
        return io.delta.tables.DeltaTable.forName(spark, name)
                .deltaLog()
                .dataPath()
                .toString();
    }

    static void invalidateAll() {
        DeltaLog.clearCache();
    }

    public static void invalidate(SparkSession spark, TableRef table) {
        DeltaLog.invalidateCache(spark, pathOf(table));
    }

    private static org.apache.hadoop.fs.Path pathOf(TableRef table) {
        return new org.apache.hadoop.fs.Path(table.path().toHadoopString());
    }
}
