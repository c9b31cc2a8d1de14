package app.tidemark.stream.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.error.ErrorCode;
import app.tidemark.storage.FileStat;
import app.tidemark.storage.StoragePath;
import app.tidemark.tail.DeltaOffset;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.apache.commons.io.function.Uncheck;

/** Reads the checkpoint folder of a Spark stream. It never writes. */
public record SparkCheckpoint(StoragePath folder) {
    /** The entries that Spark keeps in the checkpoint of a stateless stream. */
    static final List<String> ENTRIES = List.of("offsets", "commits", "sources", "metadata");

    private static final ObjectMapper JSON = new ObjectMapper();

    /** Where a batch ends in one table. */
    public record TableOffset(String tableId, DeltaOffset offset) {}

    public OptionalLong lastPlanned() {
        return last("offsets");
    }

    public OptionalLong lastCommitted() {
        return last("commits");
    }

    public boolean isCommitted(long batch) {
        return commitFile(batch).exists();
    }

    public Instant plannedAt(long batch) {
        return modified(offsetFile(batch));
    }

    private static Instant modified(StoragePath file) {
        return Instant.ofEpochMilli(
                file.statIfReadable().map(FileStat::modified).orElse(0L));
    }

    private static List<String> linesOf(StoragePath file) throws IOException {
        CharBuffer text = UTF_8.newDecoder().decode(ByteBuffer.wrap(file.readAllBytes()));
        return text.toString().lines().toList();
    }

    /** The time from a batch's planning to its commit. */
    public Duration timeTaken(long batch) {
        return Duration.between(plannedAt(batch), modified(commitFile(batch)));
    }

    private StoragePath commitFile(long batch) {
        return folder.resolve("commits").resolve(Long.toString(batch));
    }

    public boolean isPlanned(long batch) {
        return offsetFile(batch).exists();
    }

    private OptionalLong last(String log) {
        return folder.resolve(log).listNames().stream()
                .filter(name -> name.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .max();
    }

    private StoragePath offsetFile(long batch) {
        return folder.resolve("offsets").resolve(Long.toString(batch));
    }

    /** A batch's end offset for each of the stream's Delta sources. */
    public List<TableOffset> ends(long batch) {
        StoragePath file = offsetFile(batch);
        try {
            List<String> lines = linesOf(file);
            if (lines.size() < 3 || !lines.get(0).matches("v\\d+")) {
                throw ErrorCode.CHECKPOINT_DAMAGED.exception(file);
            }
            List<TableOffset> offsets = new ArrayList<>();
            for (String line : lines.subList(2, lines.size())) {
                if (line.contains("\"reservoirId\"")) {
                    JsonNode offset = JSON.readTree(line.substring(line.indexOf('{')));
                    // Delta stores the last file read, and a negative number before the first.
                    long next = Math.max(0, offset.required("index").asLong() + 1);
                    long version = offset.required("reservoirVersion").asLong();
                    DeltaOffset end = new DeltaOffset(
                            version, next, offset.path("isStartingVersion").asBoolean());
                    offsets.add(new TableOffset(offset.path("reservoirId").asText(), end));
                }
            }
            return offsets;
        } catch (JsonProcessingException
                | CharacterCodingException
                | NoSuchFileException
                | IllegalArgumentException
                | IndexOutOfBoundsException e) {
            throw ErrorCode.CHECKPOINT_DAMAGED.exception(file).causedBy(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A batch's end offset as raw JSON, for a stream with one source of any kind. */
    public String endAsJson(long batch) {
        List<String> lines = Uncheck.get(() -> linesOf(offsetFile(batch)));
        String last = lines.get(lines.size() - 1);
        return last.substring(last.indexOf('{'));
    }

    /** A batch's end offset, for a stream with one Delta source. */
    public DeltaOffset end(long batch) {
        return ends(batch).stream()
                .findFirst()
                .orElseThrow(() -> ErrorCode.CHECKPOINT_DAMAGED.exception(offsetFile(batch)))
                .offset();
    }

    /** The initial snapshot of a stream that has no starting version, derived the same way as in Delta. */
    public DeltaOffset snapshotStart() {
        DeltaOffset end = end(0);
        return DeltaOffset.snapshotOf(end.snapshot() ? end.version() : end.version() - 1);
    }
}
