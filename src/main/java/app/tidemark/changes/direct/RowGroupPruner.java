package app.tidemark.changes.direct;

import static java.util.Objects.requireNonNull;

import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.condition.SqlOrder;
import app.tidemark.condition.ValueRange;
import app.tidemark.model.Field;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.parquet.UnsupportedReadException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds the rows of a row group that may match a condition, by Parquet's statistics for the group and for its pages. */
final class RowGroupPruner {
    private final ParquetFile parquet;
    private final FileColumns columns;
    private final BlockMetaData group;
    private final Condition condition;
    private final Map<ColumnPath, ValueRange> ofGroup = new HashMap<>();
    private final Map<ColumnPath, Chunk> chunks = new HashMap<>();

    /** One column within the row group. */
    private record Chunk(ColumnChunkMetaData metadata, Function<ParquetValue, CellWriter> reader, CellDecoder decoder) {
        /** The order of INT96 is undefined, and a bound that is NaN or was cut within a character orders nothing. */
        @Nullable
        Object bound(ByteBuffer bytes) {
            if (metadata.getPrimitiveType().getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
                return null;
            }
            Object value = decoder.decode(reader.apply(new ParquetValue.Plain(bytes)));
            boolean useless = (value instanceof Number number && Double.isNaN(number.doubleValue()))
                    || (value instanceof String text && text.indexOf('\uFFFD') >= 0);
            return useless ? null : value;
        }
    }

    RowGroupPruner(ParquetFile parquet, int rowGroup, FileColumns columns, Condition condition) {
        this.parquet = parquet;
        this.columns = columns;
        this.group = parquet.rowGroups().get(rowGroup);
        this.condition = condition;
        condition.columns().distinct().forEach(column -> ofGroup.put(column, rangeOf(column)));
    }

    private ValueRange rangeOf(ColumnPath column) {
        if (columns.constant(column.index()).isPresent()
                || !SqlOrder.supports(column.type())
                || (columns.isRowId(column.index()) && columns.baseRowId() >= 0)) {
            return ValueRange.UNKNOWN;
        }
        List<String> names = new ArrayList<>();
        Type stored = parquet.schema();
        for (Field field : column.fields()) {
            Field wanted = names.isEmpty() ? columns.field(column.index()) : field;
            stored = RecordAssembler.find(wanted, stored.asGroupType()).orElse(null);
            if (stored == null) {
                return ValueRange.of(null);
            }
            names.add(stored.getName());
        }
        ColumnChunkMetaData metadata = group.getColumns().stream()
                .filter(candidate -> candidate.getPath().toList().equals(names))
                .findFirst()
                .orElseThrow(() -> new UnsupportedReadException("the form of " + names));
        Chunk chunk = new Chunk(
                metadata,
                PrimitiveDecoders.reader(column.type(), metadata.getPrimitiveType()),
                new CellDecoder(column.type()));
        chunks.put(column, chunk);
        Statistics<?> statistics = metadata.getStatistics();
        boolean bounded = statistics.hasNonNullValue();
        return ValueRange.of(
                bounded ? chunk.bound(ByteBuffer.wrap(statistics.getMinBytes())) : null,
                bounded ? chunk.bound(ByteBuffer.wrap(statistics.getMaxBytes())) : null,
                statistics.isEmpty() ? -1 : statistics.getNumNulls(),
                group.getRowCount());
    }

    boolean mayMatch() {
        return condition.mayMatch(column -> requireNonNull(ofGroup.get(column)));
    }

    /** Cuts the row group wherever a page of one of the condition's columns starts, and keeps the parts that may match. */
    RoaringBitmap candidates() throws IOException {
        RoaringBitmap rows = new RoaringBitmap();
        if (!mayMatch()) {
            return rows;
        }
        Map<ColumnPath, NavigableMap<Long, ValueRange>> pages = new HashMap<>();
        NavigableSet<Long> cuts = new TreeSet<>(List.of(0L, group.getRowCount()));
        for (Map.Entry<ColumnPath, ValueRange> column : ofGroup.entrySet()) {
            NavigableMap<Long, ValueRange> byFirstRow = new TreeMap<>(Map.of(0L, column.getValue()));
            Chunk chunk = chunks.get(column.getKey());
            if (chunk != null) {
                addPages(chunk, byFirstRow);
            }
            pages.put(column.getKey(), byFirstRow);
            cuts.addAll(byFirstRow.keySet());
        }
        for (long start : cuts.headSet(group.getRowCount())) {
            if (condition.mayMatch(column ->
                    requireNonNull(pages.get(column)).floorEntry(start).getValue())) {
                rows.add(start, (long) requireNonNull(cuts.higher(start)));
            }
        }
        return rows;
    }

    private void addPages(Chunk chunk, NavigableMap<Long, ValueRange> byFirstRow) throws IOException {
        ColumnIndex index = parquet.columnIndex(chunk.metadata()).orElse(null);
        OffsetIndex offsets =
                index == null ? null : parquet.offsetIndex(chunk.metadata()).orElse(null);
        if (index == null || offsets == null) {
            return;
        }
        List<ByteBuffer> minimums = index.getMinValues();
        List<ByteBuffer> maximums = index.getMaxValues();
        for (int page = 0; page < offsets.getPageCount(); page++) {
            long first = offsets.getFirstRowIndex(page);
            boolean bounded = !index.getNullPages().get(page);
            byFirstRow.put(
                    first,
                    ValueRange.of(
                            bounded ? chunk.bound(minimums.get(page)) : null,
                            bounded ? chunk.bound(maximums.get(page)) : null,
                            index.getNullCounts() == null
                                    ? -1
                                    : index.getNullCounts().get(page),
                            offsets.getLastRowIndex(page, group.getRowCount()) - first + 1));
        }
    }
}
