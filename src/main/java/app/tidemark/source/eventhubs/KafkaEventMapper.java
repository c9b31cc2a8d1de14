package app.tidemark.source.eventhubs;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.tidemark.model.ChangeType;
import app.tidemark.source.EventValue;
import app.tidemark.source.SourceEvent;
import app.tidemark.tail.SourceColumn;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Turns one of Spark's Kafka rows into an event, in a task. */
record KafkaEventMapper() implements MapFunction<Row, String> {
    private static final SourceColumn PARTITION = SourceColumn.declared("partition", "int");
    private static final SourceColumn OFFSET = SourceColumn.declared("offset", EventValue.BIGINT);
    private static final SourceColumn BODY = SourceColumn.declared("body", EventValue.STRING);
    static final SourceColumn KEY = SourceColumn.declared("key", EventValue.STRING);
    static final List<SourceColumn> COLUMNS = List.of(PARTITION, OFFSET, KEY, BODY);

    /** The columns that {@link #call} reads, in order. */
    static final List<String> SELECT = List.of("partition", "offset", "unix_millis(timestamp)", "key", "value");

    private static final ObjectMapper EXACT = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    @Override
    public String call(Row row) {
        byte[] key = row.getAs(3);
        byte[] body = row.getAs(4);
        List<EventValue> cells = new ArrayList<>(List.of(
                EventValue.of(PARTITION, row.getInt(0)),
                EventValue.of(OFFSET, row.getLong(1)),
                textOrBinary(KEY, key)));
        if (body != null) {
            cells.addAll(fields(body));
        }
        cells.add(textOrBinary(BODY, body));
        // A key without a body is Kafka's tombstone.
        ChangeType kind = body == null && key != null ? ChangeType.DELETE : ChangeType.INSERT;
        return SourceEvent.at(row.getLong(2) < 0 ? null : Instant.ofEpochMilli(row.getLong(2)), kind, "", cells)
                .toJson();
    }

    /** Bytes that are not valid UTF-8 go unchanged into a separate binary column. */
    private static EventValue textOrBinary(SourceColumn column, byte @Nullable [] bytes) {
        String text = bytes == null ? null : new String(bytes, UTF_8);
        return text == null || Arrays.equals(text.getBytes(UTF_8), bytes)
                ? EventValue.of(column, text)
                : EventValue.of(SourceColumn.declared(column.name() + "_bytes", EventValue.BINARY), bytes);
    }

    private static List<EventValue> fields(byte[] body) {
        try {
            return EventValue.fieldsOf(EXACT.readTree(body));
        } catch (IOException | NumberFormatException notJson) {
            return List.of();
        }
    }
}
