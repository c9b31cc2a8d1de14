package app.tidemark.changes.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanFilter;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.model.Schema;
import app.tidemark.storage.TableRef;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/** The {@link ChangeReader} that runs a Spark job, on this computer or on a cluster. It accepts every request. */
public record SparkChangeReader(SparkEngine engine, TableRef location, RowStore store, Cancellation cancellation)
        implements ChangeReader {
    @Override
    public Optional<List<CommitRows>> read(ScanRequest request) {
        return Optional.of(engine.call(cancellation, spark -> {
            engine.requireVisibleToExecutors(spark, location.logFolder());
            Dataset<Row> rows = new FeedFileScan(spark, request.table()).rows(request.files());
            return new DatasetCollector(store, request.reconstructed(), cancellation)
                    .collect(restricted(rows, request), request.table().schema(), request.files());
        }));
    }

    /** Spark pushes the filter and the choice of columns down to Parquet. */
    private static Dataset<Row> restricted(Dataset<Row> all, ScanRequest request) {
        Schema schema = request.table().schema();
        StructField[] fields = all.schema().fields();
        Dataset<Row> rows = all;
        for (ScanFilter.Equality condition : request.filter().boundTo(schema)) {
            rows = rows.where(column(fields[schema.indexOf(condition.column())]).eqNullSafe(lit(condition.value())));
        }
        return schema.fields().stream().allMatch(request.columns())
                ? rows
                : rows.select(IntStream.range(0, fields.length)
                        .mapToObj(i -> i >= schema.size()
                                        || request.columns()
                                                .test(schema.fields().get(i))
                                ? column(fields[i])
                                : lit(null).cast(fields[i].dataType()).as(fields[i].name()))
                        .toArray(Column[]::new));
    }

    private static Column column(StructField field) {
        return col(SqlQuoting.identifier(field.name()));
    }
}
