package app.tidemark.changes.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes each record as one JSON object on its own line. */
final class JsonRecordWriter implements RecordWriter {
    private final JsonGenerator json;

    JsonRecordWriter(Writer out) throws IOException {
        json = JsonValues.JSON.createGenerator(out).setRootValueSeparator(null);
    }

    @Override
    public void write(List<String> names, List<@Nullable Object> values) throws IOException {
        JsonValues.writeObject(json, names, values);
        json.writeRaw('\n');
    }

    @Override
    public void flush() throws IOException {
        json.flush();
    }
}
