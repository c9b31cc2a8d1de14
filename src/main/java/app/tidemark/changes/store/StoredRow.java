package app.tidemark.changes.store;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.engine.SparkValues;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A row as it is stored. Its cells are decoded only when asked for. */
public record StoredRow(RowLayout layout, RowHeader header, UnsafeRow cells) implements TypedRow {
    /** @param in is positioned at the row's cells, which take {@code length} bytes */
    static StoredRow of(RowHeader header, ByteBuffer in, int length, List<RowLayout> layouts) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        RowLayout layout = layouts.get(header.layoutId());
        UnsafeRow cells = new UnsafeRow(layout.sparkType().size());
        cells.pointTo(bytes, length);
        return new StoredRow(layout, header, cells);
    }

    /** Reads what {@link #encode} wrote. */
    public static StoredRow decode(ByteBuffer in, List<RowLayout> layouts) {
        int length = in.getInt();
        return of(RowHeader.readFrom(in), in, length, layouts);
    }

    /** Its header and its cells, as the store keeps them. */
    public byte[] encode() {
        return header.writeTo(ByteBuffer.allocate(RowHeader.BYTES + bytes()), bytes())
                .put(cells.getBytes())
                .array();
    }

    public ChangeType kind() {
        return header.kind();
    }

    public boolean reconstructed() {
        return header.reconstructed();
    }

    /** Whether it came directly after another row of its version, in the same file. */
    public boolean follows(StoredRow other) {
        return header.position() == other.header.position() + 1;
    }

    public @Nullable Long rowId() {
        return header.rowId() == RowHeader.NO_ROW_ID ? null : header.rowId();
    }

    @Override
    public boolean matches(Condition condition) {
        return condition.test(index -> index < cells.numFields() ? get(index) : rowId());
    }

    public Schema schema() {
        return layout.schema();
    }

    public @Nullable Object get(int index) {
        return layout.cell(cells, index);
    }

    /** Null also where the row's version has no such column. */
    public @Nullable Object get(Field column) {
        int index = schema().indexOf(column);
        return index < 0 ? null : get(index);
    }

    /**
     * Like {@link #get(Field)}, but with the nested fields of {@code column}, for comparing two versions. It also takes
     * {@link ColumnPath#ROW_ID}.
     */
    public @Nullable Object getAs(Field column) {
        int index = schema().indexOf(column);
        if (index < 0) {
            return column.equals(ColumnPath.ROW_ID) ? rowId() : null;
        }
        return schema().fields().get(index).reshape(get(index), column);
    }

    /** A quick test for two rows of one layout. Equal values may still differ in their bytes, as reordered maps do. */
    public boolean hasSameBytes(StoredRow other, int index) {
        if (cells.isNullAt(index) || other.cells.isNullAt(index)) {
            return cells.isNullAt(index) == other.cells.isNullAt(index);
        }
        return layout.isFixedLength(index)
                ? cells.getLong(index) == other.cells.getLong(index)
                : cells.getUTF8String(index).equals(other.cells.getUTF8String(index));
    }

    public long version() {
        return cells.getLong(schema().size() + 1);
    }

    public Instant timestamp() {
        return SparkValues.instant(cells.getLong(schema().size() + 2));
    }

    public int bytes() {
        return cells.getSizeInBytes();
    }

    public ChangeRow decode() {
        List<@Nullable Object> values = new ArrayList<>(schema().size());
        for (int i = 0; i < schema().size(); i++) {
            values.add(get(i));
        }
        return new ChangeRow(kind(), version(), timestamp(), schema(), values, reconstructed());
    }
}
