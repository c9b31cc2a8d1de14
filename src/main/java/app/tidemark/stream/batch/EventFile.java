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
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The events of the batch in flight, one to a line, in the checkpoint's folder. */
public final class EventFile {
    public static final String NAME = "tidemark.batch.jsonl";

    private final Path file;
    private Instant lastTime = Instant.EPOCH;

    public EventFile(Path checkpoint) {
        file = checkpoint.resolve(NAME);
    }

    /** Numbers transactions, and events that are in none. */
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

    /** Returns the end with the columns and the count that the events bring, or nothing if there are none. */
    public Optional<Bookmark> write(Consumer<Consumer<String>> events, Bookmark from, Bookmark end) {
        ColumnPlan plan = new ColumnPlan(from.columns());
        Versions versions = new Versions(from.version());
        try (FileOutputStream bytes = new FileOutputStream(file.toFile())) {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
            events.accept(line -> {
                Event event = Event.parse(line);
                plan.admit(event);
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
        return Optional.of(new Bookmark(end.kind(), end.position(), end.label(), versions.last, plan.columns()));
    }

    public Batch read(long id, Bookmark from, Bookmark to, RowStore store, Cancellation cancellation) {
        Schema schema = SourceColumn.schemaOf(to.columns());
        StructType type = SparkTypes.withFeedColumns(SparkTypes.of(schema));
        int layout = store.layoutId(schema, type);
        UnsafeProjection toBinary = UnsafeProjection.create(type);
        ColumnPlan plan = new ColumnPlan(to.columns());
        Versions versions = new Versions(from.version());
        ChangeTally tally = new ChangeTally();
        try (Stream<String> lines = Files.lines(file)) {
            Entries entries = store.entries()
                    .write(out -> lines.map(Event::parse).forEach(event -> {
                        cancellation.check();
                        long version = versions.of(event);
                        List<@Nullable Object> cells = new ArrayList<>();
                        List<@Nullable String> texts = plan.place(event);
                        for (int i = 0; i < texts.size(); i++) {
                            String text = texts.get(i);
                            cells.add(text == null ? null : internal(text, type.fields()[i].dataType()));
                        }
                        cells.addAll(List.of(UTF8String.fromString(event.kind().word()), version, event.micros()));
                        byte[] row = toBinary.apply(new GenericInternalRow(cells.toArray()))
                                .getBytes();
                        out.accept(Entry.of(
                                store.append(layout, event.kind(), false, false, row, row.length),
                                event.kind(),
                                version));
                        tally.add(event.kind());
                        lastTime = SparkValues.instant(event.micros());
                    }));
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

    private static Object internal(String text, DataType type) {
        if (type instanceof DecimalType decimal) {
            return Decimal.apply(new BigDecimal(text), decimal.precision(), decimal.scale());
        }
        return switch (type.typeName()) {
            case "boolean" -> Boolean.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "integer" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "binary" -> Base64.getDecoder().decode(text);
            case "date" -> Math.toIntExact(LocalDate.parse(text).toEpochDay());
            case "timestamp" -> SparkValues.micros(OffsetDateTime.parse(text).toInstant());
            case "timestamp_ntz" -> SparkValues.micros(LocalDateTime.parse(text).toInstant(ZoneOffset.UTC));
            default -> UTF8String.fromString(text);
        };
    }

    /** That of the last event that was read. */
    public Instant lastTime() {
        return lastTime;
    }

    public void delete() {
        LocalFiles.deleteTree(file);
    }
}
