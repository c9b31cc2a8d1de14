package app.tidemark.parquet;

import app.tidemark.storage.StoragePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.roaringbitmap.RoaringBitmap;

/** An open Parquet file. Not thread-safe. */
public final class ParquetFile implements AutoCloseable {
    private static final ParquetReadOptions OPTIONS = ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new JavaCodecFactory())
            .build();
    /** Wanted rows that are closer than this are read as one range, which keeps the list of ranges short. */
    private static final int MIN_GAP = 256;

    private final BufferedInputFile input;
    private final ParquetFileReader reader;

    /** @param size the file's size if it is known, which saves a request, or else 0 */
    public ParquetFile(StoragePath path, long size) throws IOException {
        input = BufferedInputFile.open(path, size);
        try {
            reader = ParquetFileReader.open(input, OPTIONS);
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    /** Loads the classes that a first read needs. */
    public static void warmUp() {
        new ParquetMetadataConverter(OPTIONS).getEncoding(Encoding.PLAIN);
        Packer.LITTLE_ENDIAN.newBytePacker(1);
    }

    public MessageType schema() {
        return reader.getFileMetaData().getSchema();
    }

    public Map<String, String> metadata() {
        return reader.getFileMetaData().getKeyValueMetaData();
    }

    public List<BlockMetaData> rowGroups() {
        return reader.getRowGroups();
    }

    public Optional<ColumnIndex> columnIndex(ColumnChunkMetaData column) throws IOException {
        return Optional.ofNullable(reader.readColumnIndex(column));
    }

    public Optional<OffsetIndex> offsetIndex(ColumnChunkMetaData column) throws IOException {
        return Optional.ofNullable(reader.readOffsetIndex(column));
    }

    /**
     * Reads some top-level columns of a row group. Where the file has an index of its pages, only the pages that hold the
     * wanted rows are read, and each of them knows its first row.
     *
     * @param rows at least one, counted from the start of the row group
     */
    public PageReadStore read(int rowGroup, List<Type> columns, RoaringBitmap rows) throws IOException {
        // A reader keeps the page indexes of the first columns that it was asked for, so each read needs a new one.
        ParquetFileReader pages = new ParquetFileReader(input, reader.getFooter(), OPTIONS, input.newStream());
        pages.setRequestedSchema(new MessageType(schema().getName(), columns));
        BlockMetaData group = rowGroups().get(rowGroup);
        boolean indexed = group.getColumns().stream().allMatch(column -> column.getOffsetIndexReference() != null);
        if (!indexed || columns.isEmpty() || rows.getLongCardinality() == group.getRowCount()) {
            return pages.readRowGroup(rowGroup);
        }
        Runs runs = Runs.of(rows);
        return pages.readFilteredRowGroup(
                rowGroup,
                RowRanges.create(
                        group.getRowCount(),
                        IntStream.range(0, runs.getPageCount()).iterator(),
                        runs));
    }

    /** Runs of rows in the form of a page index, which is the only form from which Parquet builds its ranges. */
    private record Runs(List<Long> firstRows, List<Long> lastRows) implements OffsetIndex {
        static Runs of(RoaringBitmap rows) {
            Runs runs = new Runs(new ArrayList<>(), new ArrayList<>());
            for (long first = rows.nextValue(0); first >= 0; ) {
                long end = rows.nextAbsentValue((int) first);
                long next = rows.nextValue((int) end);
                if (runs.firstRows.size() == runs.lastRows.size()) {
                    runs.firstRows.add(first);
                }
                if (next < 0 || next - end >= MIN_GAP) {
                    runs.lastRows.add(end - 1);
                }
                first = next;
            }
            return runs;
        }

        @Override
        public int getPageCount() {
            return firstRows.size();
        }

        @Override
        public long getFirstRowIndex(int run) {
            return firstRows.get(run);
        }

        @Override
        public long getLastRowIndex(int run, long rowGroupRows) {
            return lastRows.get(run);
        }

        @Override
        public long getOffset(int run) {
            throw new UnsupportedOperationException("A run has no place in the file");
        }

        @Override
        public int getCompressedPageSize(int run) {
            throw new UnsupportedOperationException("A run has no size in the file");
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
