package app.tidemark.stream.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.Entries;
import app.tidemark.changes.store.Entry;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.SparkTypes;
import app.tidemark.engine.SparkValues;
import app.tidemark.model.Bookmark;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeTally;
import app.tidemark.model.FileFailures;
import app.tidemark.model.Problem;
import app.tidemark.model.Schema;
import app.tidemark.model.SourceColumn;
import app.tidemark.source.Event;
import app.tidemark.storage.LocalFiles;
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
public final class EventFile {
    public static final String NAME = "tidemark.batch.jsonl";

    private final Path file;
    private Instant lastTime = Instant.EPOCH;

    public EventFile(Path checkpoint) {
        file = checkpoint.resolve(NAME);
    }

    /** Assigns a version number to each transaction, and to each event outside a transaction. */
    private static final class Versions {
        private long last;
        private String transaction = "";

        Versions(long last) {
            this.last = last;
        }

        long of(Event event) {
            last += event.transaction().isEmpty() || !event.transaction().equals(transaction) ? 1 : 0;
            transaction = event.transaction();
            return last;
        }
    }

    /** Writes the events. Returns the end offset with its new columns and version, or nothing if there are none. */
    public Optional<Bookmark> write(Consumer<Consumer<String>> events, Bookmark from, Bookmark end) {
        ColumnPlan inferrer = new ColumnPlan(from.columns());
        Versions versions = new Versions(from.version());
        try (FileOutputStream bytes = new FileOutputStream(file.toFile())) {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            events.accept(line -> {
                Event event = Event.parse(line);
                inferrer.admit(event);
                versions.of(event);
                try {
                    out.append(line).append('\n');
                } catch (IOException e) {
                    throw FileFailures.unchecked(file, e);
                }
            });
            out.flush();
            bytes.getFD().sync();
        } catch (IOException e) {
            throw FileFailures.unchecked(file, e);
        }
        if (versions.last == from.version()) {
            delete();
            return Optional.empty();
        }
        return Optional.of(new Bookmark(end.kind(), end.position(), end.label(), versions.last, inferrer.columns()));
    }

    public Batch read(long id, Bookmark from, Bookmark to, RowStore store, Cancellation cancellation) {
        Schema schema = SourceColumn.schemaOf(to.columns());
        StructType type = SparkTypes.withFeedColumns(SparkTypes.of(schema));
        int layout = store.layoutId(schema, type);
        Function<List<@Nullable Object>, byte[]> encoder = InternalRows.encoder(type);
        ColumnPlan inferrer = new ColumnPlan(to.columns());
        Versions versions = new Versions(from.version());
        ChangeTally tally = new ChangeTally();
        try (Stream<String> lines = Files.lines(file)) {
            Consumer<Consumer<Entry>> append = out -> lines.map(Event::parse).forEach(event -> {
                cancellation.check();
                long version = versions.of(event);
                List<@Nullable Object> values = new ArrayList<>(inferrer.place(event));
                values.addAll(List.of(event.kind().word(), version, event.micros()));
                byte[] row = encoder.apply(values);
                long address = store.append(layout, event.kind(), false, false, row, row.length);
                out.accept(Entry.of(address, event.kind(), version));
                tally.add(event.kind());
                lastTime = SparkValues.instant(event.micros());
            });
            Entries entries = store.entries().write(append);
            if (versions.last != to.version()) {
                throw Problem.of("problem.checkpoint.damaged", file);
            }
            return new Batch(id, schema, store, new Block(to.version(), entries, tally.counts(), List.of(), false));
        } catch (IOException e) {
            throw Problem.of("problem.checkpoint.damaged", file).causedBy(e);
        } catch (UncheckedIOException e) {
            throw e.getCause() instanceof JsonProcessingException ? Problem.of("problem.checkpoint.damaged", file) : e;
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
