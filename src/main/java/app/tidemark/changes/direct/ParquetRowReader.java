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
import app.tidemark.model.TableDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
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

/** The change rows of one file, as Spark's binary rows with the three feed columns last. */
final class ParquetRowReader implements AutoCloseable {
    private static final ParquetReadOptions OPTIONS = ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new JavaCodecFactory())
            .build();
    private static final ChangeType[] KINDS = ChangeType.values();
    private static final Binary[] WORDS = Stream.of(KINDS)
            .map(kind -> Binary.fromConstantByteArray(kind.word().getBytes(UTF_8)))
            .toArray(Binary[]::new);

    private final FeedFile file;
    private final RowSelection selection;
    private final boolean everyRow;
    private final long last;
    private final TableDefinition table;
    private final Predicate<Field> wantedColumns;
    private final ParquetFileReader reader;
    private final UnsafeRowWriter writer;
    private final CellWriter version;
    private final CellWriter time;
    private List<Supplier<CellWriter>> columns = List.of();
    private @Nullable ColumnReader kinds;
    private @Nullable PageReadStore group;
    private final long wanted;
    private boolean started;
    private long left;
    private long index;
    private int kind;

    /** @param wanted no more rows than this will be asked for */
    ParquetRowReader(FeedFile file, RowSelection selection, ScanRequest request, long wanted) throws IOException {
        this.wanted = selection.isAll() ? wanted : Long.MAX_VALUE;
        this.selection = selection;
        this.everyRow = selection.isAll();
        this.last = selection.last();
        this.file = file;
        this.table = request.table();
        this.wantedColumns = request.columns();
        version = CellWriter.of(file.commit().version());
        time = PrimitiveDecoders.of(file.commit().deltaTime());
        kind = List.of(KINDS).indexOf(file.changeType().orElse(ChangeType.INSERT));
        writer = new UnsafeRowWriter(table.schema().size() + ChangeRow.FEED_COLUMNS.size());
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
        while (index <= last && (left > 0 || nextGroup())) {
            if (left > 0) {
                left--;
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
        if (kinds != null) {
            kind = readKind(kinds);
        }
        writer.write(count, WORDS[kind].getBytesUnsafe());
        version.writeTo(writer, count + 1);
        time.writeTo(writer, count + 2);
        return writer.getRow();
    }

    ChangeType kind() {
        return KINDS[kind];
    }

    private int readKind(ColumnReader column) {
        Binary word =
                column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()
                        ? column.getBinary()
                        : null;
        column.consume();
        for (int i = 0; i < WORDS.length; i++) {
            if (WORDS[i].equals(word)) {
                return i;
            }
        }
        return List.of(KINDS)
                .indexOf(ChangeType.of(
                        word == null ? "null" : word.toStringUsingUTF8(),
                        file.commit().version(),
                        file.path()));
    }

    private boolean nextGroup() throws IOException {
        refuseOldCalendar();
        // Lets go of the last group's pages before the next one's are read.
        columns = List.of();
        kinds = null;
        closeGroup();
        PageReadStore pages = needsOnlyFirstPages()
                ? (PageReadStore) reader.readFilteredRowGroup(0, RowRanges.createSingle(wanted))
                : reader.readNextRowGroup();
        started = true;
        group = pages;
        if (pages == null) {
            return false;
        }
        MessageType schema = reader.getFileMetaData().getSchema();
        Function<String[], ColumnReader> open = path -> {
            ColumnDescriptor column = schema.getColumnDescription(path);
            return new ColumnReaderImpl(column, pages.getPageReader(column), new PrimitiveConverter() {}, null);
        };
        RecordAssembler stored = new RecordAssembler(open);
        columns = table.schema().fields().stream()
                .map(part -> !wantedColumns.test(part)
                        ? RecordAssembler.Column.constant(CellWriter.ofNull(Long.BYTES))
                        : table.isPartitionColumn(part)
                                ? partition(part)
                                : stored.field(part, schema, RecordAssembler.Level.ROOT))
                .map(RecordAssembler.Column::next)
                .toList();
        kinds = file.role() == FeedFile.Role.CHANGES ? open.apply(new String[] {ChangeRow.CHANGE_TYPE}) : null;
        left = pages.getRowCount();
        return true;
    }

    /** A row group can hold over 100 MB. Where the file has an index of its pages, a glimpse reads only the first. */
    private boolean needsOnlyFirstPages() {
        return !started
                && reader.getRowGroups().stream()
                        .limit(1)
                        .anyMatch(first -> first.getRowCount() > wanted
                                && first.getColumns().stream()
                                        .allMatch(column -> column.getOffsetIndexReference() != null));
    }

    private RecordAssembler.Column partition(Field part) {
        Optional<String> text = file.partitionValue(part.physicalName());
        return RecordAssembler.Column.constant(text.map(value -> PrimitiveDecoders.partitionValue(part.type(), value))
                .orElse(CellWriter.ofNull(Long.BYTES)));
    }

    /** Spark before 3.1, and later ones on request, count early days by the Julian calendar. */
    private void refuseOldCalendar() {
        Map<String, String> notes = reader.getFileMetaData().getKeyValueMetaData();
        if (table.schema().fields().stream()
                        .map(Field::type)
                        .anyMatch(
                                type -> type.contains(ColumnType.Kind.DATE) || type.contains(ColumnType.Kind.TIMESTAMP))
                && (notes.getOrDefault("org.apache.spark.version", "").matches("([12]|3\\.0)\\..*")
                        || notes.containsKey("org.apache.spark.legacyDateTime")
                        || notes.containsKey("org.apache.spark.legacyINT96"))) {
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
