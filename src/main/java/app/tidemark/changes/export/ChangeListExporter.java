package app.tidemark.changes.export;

import app.tidemark.changes.cluster.ChangeEncoder;
import app.tidemark.changes.cluster.ChangeEncoders;
import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.cluster.ClusterParquetWriter;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.spark.ParquetFileWriter;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.StoragePath;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Writes a change list as text, as a report, or as Parquet with the table's own types and the fields of the JSON output. */
public record ChangeListExporter(
        ChangeList list, ReportSubject subject, ExportTarget target, Cancellation cancellation, LongConsumer rowsDone) {

    /** Only Parquet starts Spark. */
    public void write(SparkEngine engine) {
        target.write(list.findings().gaps(), draft -> {
            if (target.format() == OutputFormat.PARQUET) {
                engine.call(cancellation, spark -> writeParquet(engine, spark, draft));
            } else if (target.format() == OutputFormat.HTML) {
                TextFile.write(draft, target.format(), out -> new HtmlReport(list, subject, out).write(cancellation));
                rowsDone.accept(list.rows());
            } else {
                TextFile.write(draft, target.format(), this::writeText);
            }
        });
    }

    private void forEachRow(Consumer<StoredChange> write) {
        long[] done = {0};
        list.forEachRow(cancellation, change -> {
            write.accept(change);
            rowsDone.accept(++done[0]);
        });
    }

    private void writeText(Writer out) {
        ChangeTextWriter writer =
                new ChangeTextWriter(target.format(), ChangeTextWriter.Layout.of(list, target.withFeedColumns()), out);
        forEachRow(change -> writer.write(change.decode()));
        writer.flush();
    }

    private StoragePath writeParquet(SparkEngine engine, SparkSession spark, StoragePath draft) {
        boolean feedColumns = target.withFeedColumns() && list.view() == ViewKind.RAW;
        StructType columns = SparkTypes.common(list.columns(), list.layouts());
        RowProjection convert = new RowProjection(spark, (rows, layout) -> {
            List<Column> cells = new ArrayList<>(SparkTypes.converted(layout, list.columns(), columns));
            cells.addAll(feedColumns ? SparkTypes.feedColumns(layout) : List.of());
            return rows.select(cells.toArray(Column[]::new));
        });
        StructType schema = parquetSchema(feedColumns ? SparkTypes.withFeedColumns(columns) : columns);
        ParquetFileWriter file = ParquetFileWriter.of(spark, draft, schema);
        ChangeEncoder encoder = new ChangeEncoders.ForExport(
                convert.plannedFor(list.layouts()),
                isReconstructed(),
                list.findings().comparison().ignored(),
                hasVersions());
        if (list.rows() > 0
                && list.sequences().get(0) instanceof ClusterChanges.Slice slice
                && draft.local()
                        .map(Path::getParent)
                        .map(folder -> engine.isWritableByExecutors(spark, folder))
                        .orElse(true)) {
            new ClusterParquetWriter(file).write(slice.all(), encoder);
            rowsDone.accept(list.rows());
        } else {
            file.write(out -> forEachRow(encoder.into(out)));
        }
        return draft;
    }

    private StructType parquetSchema(StructType columns) {
        StructType kind = new StructType().add("kind", DataTypes.StringType);
        StructType type = list.view() == ViewKind.RAW
                ? columns
                : (hasVersions() ? kind.add("version", DataTypes.LongType) : kind)
                        .add("before", columns)
                        .add("after", columns)
                        .add("changed", DataTypes.createArrayType(DataTypes.StringType));
        String flag = ChangeTextWriter.RECONSTRUCTED;
        return isReconstructed()
                ? SparkTypes.renameAvoiding(List.of(flag), type).add(flag, DataTypes.BooleanType)
                : type;
    }

    private boolean isReconstructed() {
        return list.findings().reconstructed();
    }

    private boolean hasVersions() {
        return list.findings().comparison().hasVersions();
    }
}
