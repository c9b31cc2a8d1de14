package app.tidemark.changes.direct;

import app.tidemark.parquet.ParquetFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Reads some columns of some rows of one row group. The caller must take one cell of each column from each row. */
final class RowGroupReader implements AutoCloseable {
    private final PageReadStore pages;
    private final List<LeafReader> leaves = new ArrayList<>();
    private final List<Supplier<CellWriter>> cells = new ArrayList<>();
    private final IntIterator rows;
    private int row = -1;

    /**
     * @param wanted the indexes of the columns
     * @param rows at least one, counted from the start of the row group
     */
    RowGroupReader(ParquetFile parquet, int rowGroup, FileColumns columns, List<Integer> wanted, RoaringBitmap rows)
            throws IOException {
        MessageType schema = parquet.schema();
        List<Type> stored = wanted.stream()
                .filter(index -> columns.constant(index).isEmpty())
                .flatMap(index -> RecordAssembler.find(columns.field(index), schema).stream())
                .toList();
        this.rows = rows.getIntIterator();
        pages = parquet.read(rowGroup, stored, rows);
        RecordAssembler assembler = new RecordAssembler(path -> {
            ColumnDescriptor column = schema.getColumnDescription(path);
            leaves.add(new LeafReader(column, pages.getPageReader(column)));
            return leaves.get(leaves.size() - 1);
        });
        for (int index : wanted) {
            cells.add(columns.constant(index)
                    .map(RecordAssembler.Column::constant)
                    .orElseGet(() -> assembler.field(columns.field(index), schema, RecordAssembler.Level.ROOT))
                    .next());
        }
    }

    /** Moves to the next wanted row, and says whether there is one. */
    boolean next() {
        if (!rows.hasNext()) {
            return false;
        }
        int following = row + 1;
        row = rows.next();
        if (row > following) {
            for (LeafReader leaf : leaves) {
                leaf.skipRows(following, row);
            }
        }
        return true;
    }

    /** The current row, counted from the start of the row group. */
    int row() {
        return row;
    }

    /** @param column a position in the list of wanted columns */
    CellWriter take(int column) {
        return cells.get(column).get();
    }

    @Override
    public void close() {
        pages.close();
    }
}
