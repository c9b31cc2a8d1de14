package app.tidemark.changes.export;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Writes a change list to one Parquet file, with the table's own types and the fields of the JSON output. */
public final class ParquetExport {
    private final SparkEngine engine;
    private final ChangeList list;
    private final boolean feedColumns;

    public ParquetExport(SparkEngine engine, ChangeList list, boolean feedColumns) {
        this.engine = engine;
        this.list = list;
        this.feedColumns = feedColumns && list.view() == ViewKind.RAW;
    }

    public void write(Path draft, Cancellation cancellation, LongConsumer rowsDone) {
        engine.call(cancellation, spark -> {
            StructType columns = SparkTypes.common(list.columns(), list.store().layouts());
            RowProjection convert = new RowProjection(spark, (rows, layout) -> {
                List<Column> cells = new ArrayList<>(SparkTypes.converted(layout, list.columns(), columns));
                cells.addAll(feedColumns ? SparkTypes.feedColumns(layout) : List.of());
                return rows.select(cells.toArray(Column[]::new));
            });
            OutputWriter out = open(spark, draft, outputSchema(columns));
            try {
                long[] done = {0};
                list.forEachRow(cancellation, change -> {
                    out.write(toRow(change, convert));
                    rowsDone.accept(++done[0]);
                });
            } finally {
                out.close();
            }
            return draft;
        });
    }

    /** Opens Spark's Parquet writer on the driver. A job can't be used, since executors may not share this disk. */
    private static OutputWriter open(SparkSession spark, Path file, StructType type) {
        Job job = Uncheck.get(() -> Job.getInstance(spark.sessionState().newHadoopConf()));
        return new ParquetFileFormat()
                .prepareWrite(spark, job, scala.collection.immutable.Map$.MODULE$.empty(), type)
                .newInstance(
                        new LocalPath(file).toHadoopString(),
                        type,
                        new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID()));
    }

    private StructType outputSchema(StructType columns) {
        StructType type = list.view() == ViewKind.RAW
                ? feedColumns ? SparkTypes.withFeedColumns(columns) : columns
                : new StructType()
                        .add("kind", DataTypes.StringType)
                        .add("version", DataTypes.LongType)
                        .add("before", columns)
                        .add("after", columns)
                        .add("changed", DataTypes.createArrayType(DataTypes.StringType));
        return list.findings().reconstructed()
                ? SparkTypes.renameAvoiding(List.of(ChangeTextWriter.RECONSTRUCTED), type)
                        .add(ChangeTextWriter.RECONSTRUCTED, DataTypes.BooleanType)
                : type;
    }

    private InternalRow toRow(StoredChange change, RowProjection convert) {
        InternalRow row = list.view() == ViewKind.RAW
                ? convert.apply(change.latest())
                : new GenericInternalRow(new @Nullable Object[] {
                    UTF8String.fromString(change.effect().word()),
                    change.version(),
                    change.before() == null
                            ? null
                            : convert.apply(change.before()).copy(),
                    change.after() == null ? null : convert.apply(change.after()),
                    new GenericArrayData(change.changed().stream()
                            .map(column -> UTF8String.fromString(column.name()))
                            .toArray())
                });
        return list.findings().reconstructed()
                ? new JoinedRow(row, new GenericInternalRow(new Object[] {change.anyRow(StoredRow::reconstructed)}))
                : row;
    }
}
