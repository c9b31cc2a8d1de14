package app.tidemark.changes.export;

import app.tidemark.model.Problem;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes records of named values as text. Output may be held back until {@link #flush()}. */
public interface RecordWriter {

    /** The values of one record under their names. Flat formats are given the same names every time. */
    void write(List<String> names, List<@Nullable Object> values) throws IOException;

    void flush() throws IOException;

    /** @param header the names, for a format that has a header even with no record */
    static RecordWriter of(Format format, List<String> header, Writer out) throws IOException {
        return switch (format) {
            case JSONL -> new JsonLinesWriter(out);
            case CSV -> new DelimitedWriter(header, out);
            case TABLE -> new TableWriter(header, out);
            case PARQUET -> throw Problem.usage("problem.export.parquetNeedsFile");
        };
    }
}
