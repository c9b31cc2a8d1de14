package app.tidemark.changes.export;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes records of named values as text. Output may be buffered until {@link #flush()}. */
public interface RecordWriter {

    /** Writes one record. In CSV and aligned text, a change of names starts a new header. */
    void write(List<String> names, List<@Nullable Object> values) throws IOException;

    void flush() throws IOException;

    /** @param header the names for the header, which CSV and aligned text have even if there are no records */
    static RecordWriter of(OutputFormat format, List<String> header, Writer out) throws IOException {
        return switch (format) {
            case JSONL -> new JsonRecordWriter(out);
            case CSV -> new CsvRecordWriter(header, out);
            case TABLE -> new AlignedRecordWriter(header, out);
            case PARQUET, HTML -> throw new IllegalArgumentException(format + " has no records");
        };
    }
}
