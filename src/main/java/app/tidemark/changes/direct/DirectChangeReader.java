package app.tidemark.changes.direct;

import app.tidemark.changes.scan.ChangeReader;
import app.tidemark.changes.scan.ScanRequest;
import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.log.FeedFile;
import app.tidemark.log.RowSelection;
import app.tidemark.model.ChangeCounter;
import app.tidemark.model.ChangeType;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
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
            Map<Long, List<FeedFile>> byVersion = request.files().stream()
                    .map(file -> Map.entry(file.order(), file))
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .collect(Collectors.groupingBy(file -> file.commit().version(), TreeMap::new, Collectors.toList()));
            return Optional.of(byVersion.values().stream()
                    .map(files -> new CommitRowsBuilder(request, layout).build(files))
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
        if (!request.filter().boundTo(schema).isEmpty()) {
            // Spark skips row groups by their statistics, where this reader would decode every row.
            throw new UnsupportedReadException("a filter");
        }
    }

    /** Whether any column or nested field is of one of the kinds. */
    static boolean hasType(Schema schema, ColumnType.Kind... kinds) {
        return schema.fields().stream().anyMatch(field -> Stream.of(kinds).anyMatch(field.type()::contains));
    }

    public static void warmUp() {
        SparkTypes.withFeedColumns(new StructType());
        ParquetRowReader.warmUp();
    }

    /** Copies the rows of one version into the store. */
    private final class CommitRowsBuilder {

        private final ScanRequest request;
        private final int layout;

        private final ChangeCounter counter = new ChangeCounter();
        private final Set<String> filesWithRows = new LinkedHashSet<>();
        private long rowsLeft = maxRows;

        CommitRowsBuilder(ScanRequest request, int layout) {

            this.request = request;
            this.layout = layout;
        }

        CommitRows build(List<FeedFile> files) {
            long version = files.get(0).commit().version();
            RowRefList refs = store.refs()
                    .write(out -> files.stream().takeWhile(file -> rowsLeft > 0).forEach(file -> copy(file, out)));
            return new CommitRows(version, refs, counter.counts(), List.copyOf(filesWithRows), request.reconstructed());
        }

        private void copy(FeedFile file, Consumer<RowRef> out) {
            RowSelection selection = file.rows().get();
            if (selection.last() < 0) {
                return;
            }
            try (ParquetRowReader rows =
                    new ParquetRowReader(file, selection, request, rowsLeft == EVERY_ROW ? rowsLeft : rowsLeft + 1)) {
                boolean first = true;
                for (UnsafeRow row = rows.next(); row != null; row = rows.next()) {
                    cancellation.check();
                    ChangeType kind = rows.kind();
                    boolean opensFile = first && filesWithRows.add(file.address());
                    byte[] cells = (byte[]) row.getBaseObject();
                    long offset =
                            store.append(layout, kind, opensFile, request.reconstructed(), cells, row.getSizeInBytes());
                    out.accept(RowRef.of(offset, kind, file.commit().version()));
                    counter.add(kind);
                    first = false;
                    if (--rowsLeft < (kind == ChangeType.UPDATE_PREIMAGE ? 0 : 1)) {
                        return;
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
