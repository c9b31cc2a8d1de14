package app.tidemark.changes.spark;

import app.tidemark.changes.store.RowHeader;
import app.tidemark.model.ChangeType;
import java.util.Arrays;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Splits the rows of a scan into their headers and their cells. Not thread-safe.
 *
 * <p>A scanned row has the cells of a {@link RowLayout}, and then its position and its row id.
 */
public final class ScannedRows {
    private final int layoutId;
    private final boolean reconstructed;
    private final int width;
    private final UnsafeProjection toCells;

    /** @param type the type of the cells */
    public ScannedRows(StructType type, int layoutId, boolean reconstructed) {
        this.layoutId = layoutId;
        this.reconstructed = reconstructed;
        this.width = type.size();
        this.toCells = UnsafeProjection.create(type);
    }

    /** The type of a scan's cells. */
    public static StructType cellTypeOf(Dataset<Row> scan) {
        StructField[] fields = scan.schema().asNullable().fields();
        return new StructType(Arrays.copyOf(fields, fields.length - 2));
    }

    public RowHeader header(InternalRow row) {
        String word = String.valueOf(row.getUTF8String(width - 3));
        ChangeType kind = ChangeType.of(word, version(row), InputFileBlockHolder.getInputFilePath());
        long rowId = row.isNullAt(width + 1) ? RowHeader.NO_ROW_ID : row.getLong(width + 1);
        return new RowHeader(layoutId, kind, reconstructed, row.getLong(width), rowId);
    }

    public long version(InternalRow row) {
        return row.getLong(width - 2);
    }

    /** Valid until the next call. */
    public UnsafeRow cells(InternalRow row) {
        return toCells.apply(row);
    }
}
