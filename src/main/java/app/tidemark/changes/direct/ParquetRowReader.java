package app.tidemark.changes.direct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.log.FeedFile;
import app.tidemark.log.RowSelection;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.jspecify.annotations.Nullable;

/** Reads the change rows of one file, as Spark's binary rows with the three feed columns last. */
final class ParquetRowReader implements AutoCloseable {
    private static final ParquetReadOptions OPTIONS = ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new JavaCodecFactory())
            .build();
    private static final ChangeType[] KINDS = ChangeType.values();
    private static final Map<ChangeType, Binary> WORDS = Stream.of(KINDS)
            .collect(Collectors.toMap(
                    kind -> kind,
                    kind -> Binary.fromConstantByteArray(kind.word().getBytes(UTF_8))));

    private final FeedFile file;
    private final RowSelection selection;
    private final boolean everyRow;
    private final long lastRowIndex;

    private final ScanRequest request;
    private final ParquetFileReader reader;
    private final UnsafeRowWriter writer;
    private final CellWriter version;
    private final CellWriter time;
    private List<Supplier<CellWriter>> columns = List.of();
    private @Nullable ColumnReader changeTypeColumn;
    private @Nullable PageReadStore group;
    private final long maxRows;
    private boolean started;
    private long rowsLeftInGroup;
    private long index;
    private ChangeType kind;

    /** @param maxRows the most rows that the caller will read */
    ParquetRowReader(FeedFile file, RowSelection selection, ScanRequest request, long maxRows) throws IOException {
        this.maxRows = selection.isAll() ? maxRows : Long.MAX_VALUE;
        this.selection = selection;
        this.everyRow = selection.isAll();
        this.lastRowIndex = selection.last();
        this.file = file;
        this.request = request;
        version = CellWriter.of(file.commit().version());
        time = CellWriter.of(file.commit().deltaTime());
        kind = file.changeType().orElse(ChangeType.INSERT);
        writer = new UnsafeRowWriter(request.table().schema().size() + ChangeRow.FEED_COLUMNS.size());
        reader = ParquetFileReader.open(
                file.path().isRemote()
                        ? new ChannelInputFile(file.path().open())
                        : new LocalInputFile(file.path().local().orElseThrow()),
                OPTIONS);
    }

    static void warmUp() {
        new org.apache.parquet.format.converter.ParquetMetadataConverter(OPTIONS)
                .getEncoding(org.apache.parquet.format.Encoding.PLAIN);
        new UnsafeRowWriter(1).reset();
        org.apache.parquet.column.values.bitpacking.Packer.LITTLE_ENDIAN.newBytePacker(1);
    }

    /** The next row, which is valid until the next call, or null after the last. */
    @Nullable
    UnsafeRow next() throws IOException {
        while (index <= lastRowIndex && (rowsLeftInGroup > 0 || nextGroup())) {
            if (rowsLeftInGroup > 0) {
                rowsLeftInGroup--;
                if (everyRow || selection.contains(index++)) {
                    return readRow();
                }
                skipRow();
            }
        }
        return null;
    }

    private void skipRow() {
        for (Supplier<CellWriter> column : columns) {
            requireNonNull(column.get());
        }
    }

    private UnsafeRow readRow() {
        writer.reset();
        writer.zeroOutNullBytes();
        int count = columns.size();
        for (int i = 0; i < count; i++) {
            columns.get(i).get().writeTo(writer, i);
        }
        if (changeTypeColumn != null) {
            kind = readKind(changeTypeColumn);
        }
        writer.write(count, requireNonNull(WORDS.get(kind)).getBytesUnsafe());
        version.writeTo(writer, count + 1);
        time.writeTo(writer, count + 2);
        return writer.getRow();
    }

    ChangeType kind() {
        return kind;
    }

    private ChangeType readKind(ColumnReader column) {
        Binary word =
                column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()
                        ? column.getBinary()
                        : null;
        column.consume();
        for (ChangeType candidate : KINDS) {
            if (Objects.equals(WORDS.get(candidate), word)) {
                return candidate;
            }
        }
        String text = word == null ? "null" : word.toStringUsingUTF8();
        return ChangeType.of(text, file.commit().version(), file.path());
    }

    private boolean nextGroup() throws IOException {
        rejectLegacyCalendar();
        // Releases the previous row group's pages before the next group is read.
        columns = List.of();
        changeTypeColumn = null;
        closeGroup();
        PageReadStore pages = needsOnlyFirstPages()
                ? (PageReadStore) reader.readFilteredRowGroup(0, RowRanges.createSingle(maxRows))
                : reader.readNextRowGroup();
        started = true;
        group = pages;
        if (pages == null) {
            return false;
        }
        MessageType schema = reader.getFileMetaData().getSchema();
        Function<String[], ColumnReader> openColumn = path -> {
            ColumnDescriptor column = schema.getColumnDescription(path);
            return new ColumnReaderImpl(column, pages.getPageReader(column), new PrimitiveConverter() {}, null);
        };
        RecordAssembler assembler = new RecordAssembler(openColumn);
        columns = request.table().schema().fields().stream()
                .map(field -> column(field, assembler, schema).next())
                .toList();
        changeTypeColumn =
                file.role() == FeedFile.Role.CHANGES ? openColumn.apply(new String[] {ChangeRow.CHANGE_TYPE}) : null;
        rowsLeftInGroup = pages.getRowCount();
        return true;
    }

    /** A row group can hold over 100 MB. Where the file has an index of its pages, a preview reads only the first. */
    private boolean needsOnlyFirstPages() {
        return !started
                && reader.getRowGroups().stream()
                        .limit(1)
                        .anyMatch(first -> first.getRowCount() > maxRows
                                && first.getColumns().stream()
                                        .allMatch(column -> column.getOffsetIndexReference() != null));
    }

    private RecordAssembler.Column column(Field field, RecordAssembler assembler, MessageType schema) {
        if (!request.columns().test(field)) {
            return RecordAssembler.Column.NULL;
        }
        if (!request.table().isPartitionColumn(field)) {
            return assembler.field(field, schema, RecordAssembler.Level.ROOT);
        }
        return file.partitionValue(field.physicalName())
                .map(text -> RecordAssembler.Column.constant(PrimitiveDecoders.partitionValue(field.type(), text)))
                .orElse(RecordAssembler.Column.NULL);
    }

    /** Spark before 3.1, and later versions in legacy mode, write old dates in the Julian calendar. */
    private void rejectLegacyCalendar() {
        Map<String, String> metadata = reader.getFileMetaData().getKeyValueMetaData();
        if (DirectChangeReader.hasType(request.table().schema(), ColumnType.Kind.DATE, ColumnType.Kind.TIMESTAMP)
                && (metadata.getOrDefault("org.apache.spark.version", "").matches("([12]|3\\.0)\\..*")
                        || metadata.containsKey("org.apache.spark.legacyDateTime")
                        || metadata.containsKey("org.apache.spark.legacyINT96"))) {
            throw new UnsupportedReadException("the calendar");
        }
    }

    private void closeGroup() {
        if (group != null) {
            group.close();
            group = null;
        }
    }

    @Override
    public void close() throws IOException {
        closeGroup();
        reader.close();
    }
}
