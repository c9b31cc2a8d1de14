package app.tidemark.stream.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.store.CommitRows;
import app.tidemark.changes.store.RowHeader;
import app.tidemark.changes.store.RowRef;
import app.tidemark.changes.store.RowRefList;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SparkValues;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeCounter;
import app.tidemark.model.Schema;
import app.tidemark.source.SourceEvent;
import app.tidemark.storage.FileErrors;
import app.tidemark.storage.LocalFiles;
import app.tidemark.stream.batch.Batch;
import app.tidemark.stream.batch.InternalRows;
import app.tidemark.tail.SourceColumn;
import app.tidemark.tail.SourceOffset;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The file in the checkpoint folder that holds the pending batch's events, one per line. */
public final class PendingEventFile {
    public static final String NAME = "tidemark.batch.jsonl";

    private final Path file;
    private Instant lastTime = Instant.EPOCH;

    public PendingEventFile(Path checkpoint) {
        file = checkpoint.resolve(NAME);
    }

    /** Assigns a version number to each transaction, and to each event outside a transaction. */
    private static final class Versions {
        private long last;
        private String transaction = "";

        Versions(long last) {
            this.last = last;
        }

        long of(SourceEvent event) {
            last += event.transaction().isEmpty() || !event.transaction().equals(transaction) ? 1 : 0;
            transaction = event.transaction();
            return last;
        }
    }

    /** Writes the events. Returns the end offset with its new columns and version, or nothing if there are none. */
    public Optional<SourceOffset> write(Consumer<Consumer<String>> events, SourceOffset from, SourceOffset end) {
        SchemaInferrer inferrer = new SchemaInferrer(from.columns());
        Versions versions = new Versions(from.version());
        try (FileOutputStream bytes = new FileOutputStream(file.toFile())) {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            events.accept(line -> {
                SourceEvent event = SourceEvent.parse(line);
                inferrer.addColumnsFor(event);
                versions.of(event);
                try {
                    out.append(line).append('\n');
                } catch (IOException e) {
                    throw FileErrors.unchecked(file, e);
                }
            });
            out.flush();
            bytes.getFD().sync();
        } catch (IOException e) {
            throw FileErrors.unchecked(file, e);
        }
        if (versions.last == from.version()) {
            delete();
            return Optional.empty();
        }
        return Optional.of(
                new SourceOffset(end.kind(), end.position(), end.label(), versions.last, inferrer.columns()));
    }

    public Batch read(long id, SourceOffset from, SourceOffset to, RowStore store, Cancellation cancellation) {
        Schema schema = SourceColumn.schemaOf(to.columns());
        StructType type = SparkTypes.withFeedColumns(SparkTypes.of(schema));
        int layout = store.layoutId(schema, type);
        Function<List<@Nullable Object>, byte[]> encoder = InternalRows.encoder(type);
        SchemaInferrer inferrer = new SchemaInferrer(to.columns());
        Versions versions = new Versions(from.version());
        ChangeCounter counter = new ChangeCounter();
        try (Stream<String> lines = Files.lines(file)) {
            Consumer<Consumer<RowRef>> append =
                    out -> lines.map(SourceEvent::parse).forEach(event -> {
                        cancellation.check();
                        long version = versions.of(event);
                        List<@Nullable Object> values = new ArrayList<>(inferrer.valuesOf(event));
                        values.addAll(List.of(event.kind().word(), version, event.micros()));
                        byte[] row = encoder.apply(values);
                        RowHeader header = new RowHeader(
                                layout, event.kind(), false, counter.counts().rows(), RowHeader.NO_ROW_ID);
                        long address = store.append(header, row, row.length);
                        out.accept(RowRef.of(address, event.kind(), version));
                        counter.add(event.kind());
                        lastTime = SparkValues.instant(event.micros());
                    });
            RowRefList entries = store.refs().write(append);
            if (versions.last != to.version()) {
                throw ErrorCode.CHECKPOINT_DAMAGED.exception(file);
            }
            return new Batch(
                    id, schema, store, new CommitRows(to.version(), entries, counter.counts(), List.of(), false));
        } catch (IOException e) {
            throw ErrorCode.CHECKPOINT_DAMAGED.exception(file).causedBy(e);
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof JsonProcessingException ? ErrorCode.CHECKPOINT_DAMAGED.exception(file) : e;
        }
    }

    /** The time of the last event that was read. */
    public Instant lastTime() {
        return lastTime;
    }

    public void delete() {
        LocalFiles.deleteTree(file);
    }
}
