package app.tidemark.source.pull;

import app.tidemark.source.SourceEvent;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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

/** A table that Spark can stream, whose events are fetched on the driver. */
public record PullTable(SparkSession spark, String limitOption, String start, EventFetcher fetcher)
        implements SupportsRead {
    private static final StructType EVENTS = new StructType().add("value", DataTypes.StringType);

    /** Fetches the events that follow a position. */
    public interface EventFetcher {
        /**
         * Returns the position after the last event, or the same position if nothing is new.
         *
         * @param limit the maximum number of events, which may be exceeded only to finish a transaction
         */
        String pull(String position, long limit, Consumer<SourceEvent> out);
    }

    /** Passes the table to Spark as an object, since a format name and options can't carry an open connection. */
    public static Dataset<String> stream(
            SparkSession spark, String limitOption, int limit, String start, EventFetcher fetcher) {
        PullTable table = new PullTable(spark, limitOption, start, fetcher);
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
                return new PullStream(PullTable.this, options.getLong(limitOption, Long.MAX_VALUE));
            }
        };
    }
}
