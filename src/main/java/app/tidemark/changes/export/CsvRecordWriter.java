package app.tidemark.changes.export;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as CSV. Null is an empty field and empty text is {@code ""}. Text that a spreadsheet would run as a
 * formula gets an apostrophe in front.
 */
final class CsvRecordWriter implements RecordWriter {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+\\-@＝＋－＠]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("^$|[\",;\\t\\r\\n]|^\\s|\\s$");

    private final Writer out;
    private List<String> header;

    CsvRecordWriter(List<String> header, Writer out) throws IOException {

        this.header = header;
        this.out = out;
        if (!header.isEmpty()) {
            writeLine(header);
        }
    }

    @Override
    public void write(List<String> names, List<@Nullable Object> values) throws IOException {
        // The columns change after the header only in a tail.
        if (!header.isEmpty() && !names.equals(header)) {
            header = names;
            writeLine(names);
        }
        writeLine(values);
    }

    private void writeLine(List<?> values) throws IOException {
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) {
                out.write(',');
            }
            out.write(formatField(values.get(i)));
        }
        out.write('\n');
    }

    static String formatField(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        String text = JsonValues.text(value);
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return text;
        }
        if (FORMULA.matcher(text).lookingAt()) {
            text = "'" + text;
        }
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }
}
