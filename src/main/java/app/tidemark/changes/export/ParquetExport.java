package app.tidemark.changes.export;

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
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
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
            try (DriverParquetWriter out = new DriverParquetWriter(spark, draft, outputSchema(columns), convert)) {
                long[] done = {0};
                list.forEachRow(cancellation, change -> {
                    write(change, out);
                    rowsDone.accept(++done[0]);
                });
            }
            return draft;
        });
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

    private void write(StoredChange change, DriverParquetWriter out) {
        List<Boolean> flag =
                list.findings().reconstructed() ? List.of(change.anyRow(StoredRow::reconstructed)) : List.of();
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
}
