package app.tidemark.changes.direct;

import app.tidemark.changes.store.SparkTypes;
import app.tidemark.engine.SparkValues;
import app.tidemark.model.ColumnType;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one type into the values that {@link Value} lists. Not thread-safe. */
final class CellDecoder {
    private final UnsafeRowWriter row = new UnsafeRowWriter(1);
    private final SparkValues.CellReader reader;

    CellDecoder(ColumnType type) {
        reader = SparkValues.readerOf(SparkTypes.of(type));
    }

    @Nullable
    Object decode(CellWriter cell) {
        row.reset();
        row.zeroOutNullBytes();
        cell.writeTo(row, 0);
        return reader.read(row.getRow(), 0);
    }
}
