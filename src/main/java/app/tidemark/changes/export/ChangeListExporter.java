package app.tidemark.changes.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.spark.DriverParquetWriter;
import app.tidemark.changes.store.RowProjection;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.changes.store.StoredRow;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkEngine;
import app.tidemark.model.Field;
import app.tidemark.model.ViewKind;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes a change list as text, or as Parquet with the table's own types and the fields of the JSON output. */
public record ChangeListExporter(ChangeList list, ExportFile target, Cancellation cancellation, LongConsumer rowsDone) {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Only Parquet starts Spark. */
    public void write(SparkEngine engine) {
        target.write(list.findings().gaps(), draft -> {
            if (target.format() == OutputFormat.PARQUET) {
                engine.call(cancellation, spark -> writeParquet(spark, draft));
            } else {
                Uncheck.accept(this::writeText, draft);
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

    private void writeText(Path draft) throws IOException {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
            if (target.format() == OutputFormat.CSV) {
                // Without it, Excel reads the file in the system's old code page.
                out.write(BYTE_ORDER_MARK);
            }
            ChangeTextWriter.Layout layout = new ChangeTextWriter.Layout(
                    list.view(), list.columns(), target.withFeedColumns(), isReconstructed());
            ChangeTextWriter writer = new ChangeTextWriter(target.format(), layout, out);
            forEachRow(change -> writer.write(change.decode()));
            writer.flush();
        }
    }

    private Path writeParquet(SparkSession spark, Path draft) {
        boolean feedColumns = target.withFeedColumns() && list.view() == ViewKind.RAW;
        StructType columns = SparkTypes.common(list.columns(), list.store().layouts());
        RowProjection convert = new RowProjection(spark, (rows, layout) -> {
            List<Column> cells = new ArrayList<>(SparkTypes.converted(layout, list.columns(), columns));
            cells.addAll(feedColumns ? SparkTypes.feedColumns(layout) : List.of());
            return rows.select(cells.toArray(Column[]::new));
        });
        StructType schema = parquetSchema(feedColumns ? SparkTypes.withFeedColumns(columns) : columns);
        try (DriverParquetWriter out = new DriverParquetWriter(spark, draft, schema, convert)) {
            forEachRow(change -> writeParquetRow(change, out));
        }
        return draft;
    }

    private StructType parquetSchema(StructType columns) {
        StructType type = list.view() == ViewKind.RAW
                ? columns
                : new StructType()
                        .add("kind", DataTypes.StringType)
                        .add("version", DataTypes.LongType)
                        .add("before", columns)
                        .add("after", columns)
                        .add("changed", DataTypes.createArrayType(DataTypes.StringType));
        String flag = ChangeTextWriter.RECONSTRUCTED;
        return isReconstructed()
                ? SparkTypes.renameAvoiding(List.of(flag), type).add(flag, DataTypes.BooleanType)
                : type;
    }

    private void writeParquetRow(StoredChange change, DriverParquetWriter out) {
        List<Boolean> flag = isReconstructed() ? List.of(change.anyRow(StoredRow::reconstructed)) : List.of();
        if (list.view() == ViewKind.RAW) {
            out.write(change.latest(), flag);
            return;
        }
        List<@Nullable Object> values = new ArrayList<>();
        Collections.addAll(values, change.effect().word(), change.version(), change.before(), change.after());
        values.add(change.changed().stream().map(Field::name).toList());
        values.addAll(flag);
        out.write(values);
    }

    private boolean isReconstructed() {
        return list.findings().reconstructed();
    }
}
