package app.tidemark.changes.direct;

import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.RowHeader;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.ColumnPath;
import app.tidemark.condition.Condition;
import app.tidemark.condition.Truth;
import app.tidemark.log.FeedFile;
import app.tidemark.log.RowSelection;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.parquet.UnsupportedReadException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads the change rows of one file that match a condition, as Spark's binary rows with the three feed columns last. In each
 * row group it first reads only the condition's columns, and then the other columns of the pages that have a match.
 */
final class ParquetRowReader implements AutoCloseable {
    private static final CellWriter NULL = CellWriter.ofNull(Long.BYTES);
    private static final Map<UTF8String, ChangeType> KINDS = Stream.of(ChangeType.values())
            .collect(Collectors.toMap(kind -> UTF8String.fromString(kind.word()), kind -> kind));

    private final FileColumns columns;
    private final Condition condition;
    private final Cancellation cancellation;
    private final ParquetFile parquet;
    private final int width;
    private final List<Integer> wanted;
    private final UnsafeRowWriter writer;
    private final CellDecoder rowIds = new CellDecoder(ColumnPath.ROW_ID.type());

    /** Receives a row, which is valid until it returns. It returns whether to go on. */
    interface RowConsumer {
        boolean accept(UnsafeRow row, ChangeType kind, long rowIndex, long rowId);
    }

    ParquetRowReader(FileColumns columns, ScanRequest request, Cancellation cancellation) throws IOException {
        Schema schema = request.table().schema();
        this.columns = columns;
        this.condition = columns.simplify(request.condition());
        this.cancellation = cancellation;
        width = schema.size() + ChangeRow.FEED_COLUMNS.size();
        wanted = IntStream.range(0, request.rowIdColumn().isPresent() ? width + 1 : width)
                .filter(index -> index >= schema.size() || request.columns().test(columns.field(index)))
                .boxed()
                .toList();
        writer = new UnsafeRowWriter(width);
        parquet = new ParquetFile(columns.file().path(), columns.file().bytes());
        if (DirectChangeReader.hasType(schema, ColumnType.Kind.DATE, ColumnType.Kind.TIMESTAMP)
                && hasLegacyCalendar()) {
            parquet.close();
            throw new UnsupportedReadException("the calendar");
        }
    }

    /** Spark before 3.1, and later versions in legacy mode, write old dates in the Julian calendar. */
    private boolean hasLegacyCalendar() {
        Map<String, String> metadata = parquet.metadata();
        return metadata.getOrDefault("org.apache.spark.version", "").matches("([12]|3\\.0)\\..*")
                || metadata.containsKey("org.apache.spark.legacyDateTime")
                || metadata.containsKey("org.apache.spark.legacyINT96");
    }

    /** The share of the file's rows that are in row groups which may match, from 0 to 1. */
    double shareThatMayMatch() {
        long all = 0;
        long kept = 0;
        for (int group = 0; group < parquet.rowGroups().size(); group++) {
            long rows = parquet.rowGroups().get(group).getRowCount();
            all += rows;
            kept += new RowGroupPruner(parquet, group, columns, condition).mayMatch() ? rows : 0;
        }
        return (double) kept / Math.max(1, all);
    }

    /** @param maxRows the most rows that {@code out} will take. A row group can hold over 100 MB, so a preview reads less. */
    void read(RowSelection selection, long maxRows, RowConsumer out) throws IOException {
        long start = 0;
        boolean more = true;
        for (int group = 0; more && group < parquet.rowGroups().size(); group++) {
            long count = parquet.rowGroups().get(group).getRowCount();
            RoaringBitmap rows = selection.within(start, count);
            if (!condition.equals(Truth.TRUE) && !rows.isEmpty()) {
                rows.and(new RowGroupPruner(parquet, group, columns, condition).candidates());
                rows = rows.isEmpty() ? rows : matches(group, start, rows);
            }
            if (!rows.isEmpty()) {
                more = copy(group, start, maxRows < count ? rows.limit((int) maxRows) : rows, out);
            }
            start += count;
        }
    }

    private RoaringBitmap matches(int group, long start, RoaringBitmap candidates) throws IOException {
        List<Integer> tested =
                condition.columns().map(ColumnPath::index).distinct().toList();
        List<CellDecoder> decoders = tested.stream()
                .map(index -> new CellDecoder(columns.field(index).type()))
                .toList();
        @Nullable Object[] values = new Object[width + 1];
        IntFunction<@Nullable Object> cells = index -> values[index];
        RoaringBitmap matches = new RoaringBitmap();
        try (RowGroupReader rows = new RowGroupReader(parquet, group, columns, tested, candidates)) {
            while (rows.next()) {
                cancellation.check();
                for (int i = 0; i < tested.size(); i++) {
                    int index = tested.get(i);
                    Object value = decoders.get(i).decode(rows.take(i));
                    values[index] = index == width ? rowId(value, start + rows.row()) : value;
                }
                if (condition.test(cells)) {
                    matches.add(rows.row());
                }
            }
        }
        return matches;
    }

    /** A row that has never been rewritten stores no id, and has the one that its place in the file gives it. */
    private @Nullable Long rowId(@Nullable Object stored, long rowIndex) {
        return stored != null || columns.baseRowId() < 0 ? (Long) stored : Long.valueOf(columns.baseRowId() + rowIndex);
    }

    private boolean copy(int group, long start, RoaringBitmap selected, RowConsumer out) throws IOException {
        int[] sources = IntStream.rangeClosed(0, width).map(wanted::indexOf).toArray();
        Optional<ChangeType> ofFile = columns.file().changeType();
        try (RowGroupReader rows = new RowGroupReader(parquet, group, columns, wanted, selected)) {
            while (rows.next()) {
                cancellation.check();
                writer.reset();
                writer.zeroOutNullBytes();
                for (int i = 0; i < width; i++) {
                    (sources[i] < 0 ? NULL : rows.take(sources[i])).writeTo(writer, i);
                }
                UnsafeRow row = writer.getRow();
                long rowIndex = start + rows.row();
                Long id = sources[width] < 0 ? null : rowId(rowIds.decode(rows.take(sources[width])), rowIndex);
                ChangeType kind = ofFile.isPresent() ? ofFile.get() : kindOf(row);
                if (!out.accept(row, kind, rowIndex, id == null ? RowHeader.NO_ROW_ID : id)) {
                    return false;
                }
            }
        }
        return true;
    }

    private ChangeType kindOf(UnsafeRow row) {
        UTF8String word = row.getUTF8String(width - ChangeRow.FEED_COLUMNS.size());
        ChangeType kind = KINDS.get(word);
        FeedFile file = columns.file();
        return kind != null
                ? kind
                : ChangeType.of(String.valueOf(word), file.commit().version(), file.path());
    }

    @Override
    public void close() throws IOException {
        parquet.close();
    }
}
