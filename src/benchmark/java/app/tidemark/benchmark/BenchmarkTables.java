package app.tidemark.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/** Creates the benchmark's tables. */
final class BenchmarkTables {
    static final int SHORT = 80;
    static final int LONG = 10_000;

    private BenchmarkTables() {}

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        SparkSession spark = PlainSpark.session();
        createLarge(spark, root.resolve("large"), 1_000_000);
        createLarge(spark, root.resolve("huge"), 10_000_000);
        createLarge(spark, root.resolve("seed"), 1_000);
        createWithCommits(spark, root, "short", SHORT);
        createWithCommits(spark, root, "long", LONG);
        Files.writeString(root.resolve("made"), "");
        System.exit(0);
    }

    /** Seven columns. Half of the rows are updated and a tenth deleted, and then come two updates of one row. */
    private static void createLarge(SparkSession spark, Path folder, long rows) {
        String table = "delta.`" + folder + "`";
        spark.sql(
                "CREATE TABLE " + table + " USING delta TBLPROPERTIES (delta.enableChangeDataFeed = true) AS SELECT id,"
                        + " concat('customer-', pmod(hash(id), 50000)) AS customer, element_at(array('new', 'paid', 'shipped'), int(id % 3) + 1) AS status,"
                        + " CAST(pmod(hash(id, 1), 1000000) / 100 AS DECIMAL(10, 2)) AS amount, concat('region-', id % 12) AS region,"
                        + " int(pmod(hash(id, 2), 20)) AS quantity, timestamp_seconds(1700000000 + id) AS placed FROM range("
                        + rows + ")");
        spark.sql("UPDATE " + table + " SET amount = amount + 1 WHERE id % 2 = 0");
        spark.sql("DELETE FROM " + table + " WHERE id % 10 = 1");
        spark.sql("UPDATE " + table + " SET status = 'lost' WHERE id = 2");
        spark.sql("UPDATE " + table + " SET status = 'lost' WHERE id = 4");
    }

    private static void createWithCommits(SparkSession spark, Path root, String name, int commits) throws IOException {
        SmallCommitWriter log = SmallCommitWriter.startAt(root.resolve(name), root.resolve("seed"));
        while (log.nextVersion() < commits) {
            log.commit();
        }
        DeltaLog delta = DeltaLog.forTable(spark, root.resolve(name).toString());
        delta.checkpoint(delta.unsafeVolatileSnapshot(), scala.Option.empty());
    }
}
