package app.tidemark.changes.direct;

import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.CommitRowsWriter;
import app.tidemark.changes.store.RowHeader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.Truth;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.log.FeedFile;
import app.tidemark.log.RowSelection;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import app.tidemark.parquet.ParquetFile;
import app.tidemark.parquet.UnsupportedReadException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.types.StructType;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The {@link ChangeReader} that reads Parquet itself, and so needs no Spark. It declines a request if its result
 * might differ from Spark's. It also declines a file that it can't read, so that such errors always come from Spark.
 *
 * @param maxRows the most rows to read of each version. One more is read where that completes an update.
 */
public record DirectChangeReader(RowStore store, long maxRows, Cancellation cancellation) implements ChangeReader {
    public static final long EVERY_ROW = Long.MAX_VALUE;

    @Override
    public Optional<List<CommitRows>> read(ScanRequest request) {
        try {
            requireSupported(request);
            Schema schema = request.table().schema();
            int layout = store.layoutId(schema, SparkTypes.withFeedColumns(SparkTypes.of(schema)));
            Map<Long, List<Integer>> byVersion = IntStream.range(
                            0, request.files().size())
                    .boxed()
                    .collect(Collectors.groupingBy(
                            number -> request.files().get(number).commit().version(),
                            TreeMap::new,
                            Collectors.toList()));
            return Optional.of(byVersion.entrySet().stream()
                    .map(files -> CommitRowsWriter.write(
                            store,
                            files.getKey(),
                            request.reconstructed(),
                            out -> files.getValue().forEach(new FileCopier(request, layout, out)::copy)))
                    .filter(rows -> rows.refs().size() > 0)
                    .toList());
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            Optional<TidemarkException> known =
                    ExceptionTranslator.recognise(e).filter(error -> error.isFromObjectStore() || !error.isTransient());
            if (known.isPresent()) {
                throw known.get();
            }
            Level level = e instanceof UnsupportedReadException ? Level.DEBUG : Level.INFO;
            LoggerFactory.getLogger(DirectChangeReader.class)
                    .atLevel(level)
                    .log("Left {} files to Spark: {}", request.files().size(), e.toString());
            return Optional.empty();
        }
    }

    private static void requireSupported(ScanRequest request) {
        Schema schema = request.table().schema();
        if (request.table().needsSpark() || hasType(schema, ColumnType.Kind.OTHER, ColumnType.Kind.VOID)) {
            throw new UnsupportedReadException("the type of a column");
        }
    }

    /** Whether any column or nested field is of one of the kinds. */
    static boolean hasType(Schema schema, ColumnType.Kind... kinds) {
        return schema.fields().stream().anyMatch(field -> Stream.of(kinds).anyMatch(field.type()::contains));
    }

    /** Leaves out the files that can't match, judging by their partition values and their statistics in the log. */
    public static ScanRequest pruneByLog(ScanRequest request) {
        return request.condition().equals(Truth.TRUE)
                ? request
                : request.withFiles(request.files().stream()
                        .filter(file -> new FileColumns(
                                        file, request.table(), request.table().rowIdColumn())
                                .mayMatch(request.condition()))
                        .toList());
    }

    /** The size of the row groups that may match. It opens every file, and counts one that it can't read in full. */
    public static long bytesAfterPruning(ScanRequest request, Cancellation cancellation) {
        long bytes = 0;
        for (FeedFile file : request.files()) {
            cancellation.check();
            FileColumns columns =
                    new FileColumns(file, request.table(), request.table().rowIdColumn());
            try (ParquetRowReader rows =
                    new ParquetRowReader(columns, request.withFiles(List.of(file)), cancellation)) {
                bytes += Math.round(file.bytes() * rows.shareThatMayMatch());
            } catch (IOException | RuntimeException e) {
                bytes += file.bytes();
            }
        }
        return bytes;
    }

    public static void warmUp() {
        SparkTypes.withFeedColumns(new StructType());
        new UnsafeRowWriter(1).reset();
        ParquetFile.warmUp();
    }

    /** Copies the files of one version into the store. */
    private final class FileCopier {
        private final ScanRequest request;
        private final int layout;
        private final CommitRowsWriter out;
        private long rowsLeft = maxRows;

        FileCopier(ScanRequest request, int layout, CommitRowsWriter out) {
            this.request = request;
            this.layout = layout;
            this.out = out;
        }

        void copy(int number) {
            FeedFile file = request.files().get(number);
            RowSelection selection = rowsLeft > 0 ? file.rows().get() : null;
            if (selection == null || selection.isEmpty()) {
                return;
            }
            long before = rowsLeft;
            ScanRequest ofFile = request.withFiles(List.of(file));
            FileColumns columns = new FileColumns(file, request.table(), ofFile.rowIdColumn());
            try (ParquetRowReader rows = new ParquetRowReader(columns, ofFile, cancellation)) {
                rows.read(selection, Math.max(rowsLeft, rowsLeft + 1), (row, kind, rowIndex, rowId) -> {
                    long position = RowHeader.position(number, rowIndex);
                    RowHeader header = new RowHeader(layout, kind, request.reconstructed(), position, rowId);
                    out.add(header, (byte[]) row.getBaseObject(), row.getSizeInBytes());
                    return --rowsLeft >= (kind == ChangeType.UPDATE_PREIMAGE ? 0 : 1);
                });
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (rowsLeft < before) {
                out.addFile(file.address());
            }
        }
    }
}
