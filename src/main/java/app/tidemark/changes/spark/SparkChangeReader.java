package app.tidemark.changes.spark;

import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The {@link ChangeReader} that runs a Spark job, on this computer or on a cluster. It accepts every request. */
public record SparkChangeReader(SparkEngine engine, TableRef location, RowStore store, Cancellation cancellation)
        implements ChangeReader {
    @Override
    public Optional<List<CommitRows>> read(ScanRequest request) {
        return Optional.of(engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, location.logFolder());
            Dataset<Row> rows = new FeedFileScan(spark, request.table()).rows(request);
            return new DatasetCollector(store, request.reconstructed(), cancellation)
                    .collect(rows, request.table().schema(), request.files());
        }));
    }
}
