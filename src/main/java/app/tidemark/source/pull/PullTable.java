package app.tidemark.source.pull;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.streaming.Unassigned$;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.streaming.MicroBatchStream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Option;

/** A {@link EventFetcher} as a table that Spark can stream. */
public record PullTable(SparkSession spark, String limitOption, String start, EventFetcher puller)
        implements SupportsRead {
    private static final StructType EVENTS = new StructType().add("value", DataTypes.StringType);

    /** Passes the table to Spark as an object, since a format name and options can't carry an open connection. */
    public static Dataset<String> stream(
            SparkSession spark, String limitOption, int limit, String start, EventFetcher puller) {
        PullTable table = new PullTable(spark, limitOption, start, puller);
        StreamingRelationV2 relation = new StreamingRelationV2(
                Option.empty(),
                table.name(),
                table,
                new CaseInsensitiveStringMap(Map.of(limitOption, Integer.toString(limit))),
                DataTypeUtils.toAttributes(EVENTS),
                Option.empty(),
                Option.empty(),
                Option.empty(),
                Unassigned$.MODULE$);
        return org.apache.spark.sql.classic.Dataset.ofRows((org.apache.spark.sql.classic.SparkSession) spark, relation)
                .as(Encoders.STRING());
    }

    @Override
    public String name() {
        return "tidemark";
    }

    @Override
    public Column[] columns() {
        return new Column[] {Column.create("value", DataTypes.StringType)};
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.MICRO_BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return () -> new Scan() {
            @Override
            public StructType readSchema() {
                return EVENTS;
            }

            @Override
            public MicroBatchStream toMicroBatchStream(String checkpointLocation) {
                return new PullStream(spark, start, options.getLong(limitOption, Long.MAX_VALUE), puller);
            }
        };
    }
}
