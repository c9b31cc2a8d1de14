package app.tidemark.changes.direct;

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
import app.tidemark.model.Field;
import app.tidemark.model.TableDefinition;
import app.tidemark.storage.StoragePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.slf4j.LoggerFactory;

/** Reads commits into a store, giving the rows that Spark would and in the same order. */
public record DirectChangeReader(RowStore store, Cancellation cancellation) {
    public static final long EVERY_ROW = Long.MAX_VALUE;

    /**
     * A block for each version that has rows, oldest first, or nothing if Spark must read them. That includes a
     * data file that can't be read, so that there is one way in which it is reported.
     *
     * @param table the definition under which the files were written
     * @param maxRows for each version; one more is read where that completes an update
     */
    public Optional<List<CommitRows>> read(
            List<FeedFile> all, TableDefinition table, boolean reconstructed, long maxRows) {
        try {
            if (table.needsSpark()
                    || table.schema().fields().stream()
                            .map(Field::type)
                            .anyMatch(type ->
                                    type.contains(ColumnType.Kind.OTHER) || type.contains(ColumnType.Kind.VOID))) {
                throw new UnsupportedReadException("the type of a column");
            }
            Map<Long, List<FeedFile>> plan = all.stream()
                    .collect(Collectors.groupingBy(file -> file.commit().version(), TreeMap::new, Collectors.toList()));
            int layout = store.layoutId(table.schema(), SparkTypes.withFeedColumns(SparkTypes.of(table.schema())));
            List<CommitRows> blocks = new ArrayList<>();
            plan.forEach((version, files) -> {
                CommitRows block =
                        new CommitRowsBuilder(version, table, layout, reconstructed, maxRows).from(inOrder(files));
                if (block.refs().size() > 0) {
                    blocks.add(block);
                }
            });
            return Optional.of(blocks);
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            Optional<TidemarkException> known = ExceptionTranslator.recognise(e)
                    .filter(problem -> problem.isFromObjectStore() || !problem.isTransient());
            if (known.isPresent()) {
                throw known.get();
            }
            LoggerFactory.getLogger(DirectChangeReader.class)
                    .atLevel(
                            e instanceof UnsupportedReadException
                                    ? org.slf4j.event.Level.DEBUG
                                    : org.slf4j.event.Level.INFO)
                    .log("Left {} files to Spark: {}", all.size(), e.toString());
            return Optional.empty();
        }
    }

    public static void warmUp() {
        SparkTypes.withFeedColumns(new StructType());
        ParquetRowReader.warmUp();
    }

    private static List<FeedFile> inOrder(List<FeedFile> files) {
        Map<StoragePath, String> addresses = new HashMap<>();
        return files.stream()
                .sorted(Comparator.comparing((FeedFile file) -> file.role() != FeedFile.Role.REMOVED)
                        .thenComparing(file -> addresses.computeIfAbsent(file.path(), path -> file.address())))
                .toList();
    }

    /** The making of one block. */
    private final class CommitRowsBuilder {
        private final long version;
        private final TableDefinition table;
        private final int layout;
        private final boolean reconstructed;
        private final ChangeCounter tally = new ChangeCounter();
        private final Set<String> used = new LinkedHashSet<>();
        private long room;

        CommitRowsBuilder(long version, TableDefinition table, int layout, boolean reconstructed, long maxRows) {
            this.version = version;
            this.table = table;
            this.layout = layout;
            this.reconstructed = reconstructed;
            this.room = maxRows;
        }

        CommitRows from(List<FeedFile> files) {
            RowRefList entries = store.refs()
                    .write(out -> files.stream().takeWhile(file -> room > 0).forEach(file -> copy(file, out)));
            return new CommitRows(version, entries, tally.counts(), List.copyOf(used), reconstructed);
        }

        private void copy(FeedFile file, Consumer<RowRef> out) {
            RowSelection selection = file.rows().get();
            if (selection.last() < 0) {
                return;
            }
            try (ParquetRowReader rows =
                    new ParquetRowReader(file, selection, table, room == EVERY_ROW ? room : room + 1)) {
                boolean first = true;
                for (UnsafeRow row = rows.next(); row != null; row = rows.next()) {
                    cancellation.check();
                    ChangeType kind = rows.kind();
                    out.accept(RowRef.of(
                            store.append(
                                    layout,
                                    kind,
                                    first && used.add(file.address()),
                                    reconstructed,
                                    (byte[]) row.getBaseObject(),
                                    row.getSizeInBytes()),
                            kind,
                            version));
                    tally.add(kind);
                    first = false;
                    if (--room < (kind == ChangeType.UPDATE_PREIMAGE ? 0 : 1)) {
                        return;
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
