package app.tidemark.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.commons.io.function.Uncheck;

/** Reads and writes the JSON of events and source positions. */
public final class SourceJson {
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private SourceJson() {}

    public static String write(Object value) {
        return Uncheck.get(() -> MAPPER.writeValueAsString(value));
    }

    public static <T> T read(String json, Class<T> type) {
        return Uncheck.get(() -> MAPPER.readValue(json, type));
    }
}
