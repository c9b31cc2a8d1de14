package app.tidemark.changes.export;

import app.tidemark.model.Value;
import app.tidemark.model.ValueFormatter;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON: numbers in full, NaN and infinities as strings, times in ISO 8601, and binary in Base64. */
public final class JsonValues {
    static final JsonFactory JSON = new JsonFactory();

    private static final DateTimeFormatter LOCAL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS", Locale.ROOT);

    private JsonValues() {}

    /** Formats a scalar as plain text, and a nested value as JSON. */
    public static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Instant instant) {
            return LOCAL.format(instant.atOffset(ZoneOffset.UTC)) + "Z";
        } else if (value instanceof LocalDateTime time) {
            return LOCAL.format(time);
        } else if (value instanceof Value.Binary binary) {
            return Base64.getEncoder().encodeToString(binary.toArray());
        } else if (!(value instanceof Value || value instanceof List)) {
            return value.toString();
        }
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean truth) {
            json.writeBoolean(truth);
        } else if (value instanceof Number number
                && (value instanceof BigDecimal || Double.isFinite(number.doubleValue()))) {
            json.writeNumber(text(number));
        } else if (value instanceof Value.Variant variant) {
            json.writeRawValue(variant.json());
        } else if (value instanceof Value.Struct struct) {
            writeObject(json, struct.names(), struct.values());
        } else if (value instanceof Value.MapEntries map) {
            List<String> names = Lists.transform(map.keys(), key -> key == null ? ValueFormatter.NULL : text(key));
            writeObject(json, names, map.values());
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object item : list) {
                write(json, item);
            }
            json.writeEndArray();
        } else {
            json.writeString(text(value));
        }
    }

    static void writeObject(JsonGenerator json, List<String> names, List<@Nullable Object> values) throws IOException {
        json.writeStartObject();
        for (int i = 0; i < names.size(); i++) {
            json.writeFieldName(names.get(i));
            write(json, values.get(i));
        }
        json.writeEndObject();
    }
}
