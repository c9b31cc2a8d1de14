package app.tidemark.changes.export;

import app.tidemark.model.ValueFormatter;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes records as aligned text for a terminal. The first rows set the widths, and a longer value is never cut. */
final class AlignedRecordWriter implements RecordWriter {
    private static final int BUFFERED_ROWS = 200;
    private static final int MAX_PADDED = 48;
    private static final int FIRST_WIDE = 0x1100;

    private final ValueFormatter text = new ValueFormatter(ZoneId.systemDefault());
    private final Writer out;
    private final List<List<String>> buffered = new ArrayList<>();
    private List<String> header = List.of();
    private int[] widths = new int[0];
    private boolean[] rightAligned = new boolean[0];
    private boolean headerPending;

    AlignedRecordWriter(List<String> header, Writer out) {
        this.out = out;
        startHeader(header);
    }

    private void startHeader(List<String> names) {
        header = names;
        widths = names.stream().mapToInt(name -> width(text.format(name))).toArray();
        rightAligned = new boolean[names.size()];
        headerPending = !names.isEmpty();
    }

    @Override
    public void write(List<String> names, List<@Nullable Object> values) throws IOException {
        if (!names.equals(header)) {
            headerPending &= !buffered.isEmpty();
            writeBuffered();
            startHeader(names);
        }
        List<String> cells = values.stream().map(text::format).toList();
        for (int i = 0; i < widths.length; i++) {
            rightAligned[i] |= values.get(i) instanceof Number;
            widths[i] = headerPending ? Math.max(widths[i], Math.min(MAX_PADDED, width(cells.get(i)))) : widths[i];
        }
        buffered.add(cells);
        if (buffered.size() >= BUFFERED_ROWS) {
            writeBuffered();
        }
    }

    private void writeBuffered() throws IOException {
        if (headerPending) {
            writeLine(header.stream().map(text::format).toList());
            writeLine(IntStream.of(widths).mapToObj("-"::repeat).toList());
            headerPending = false;
        }
        for (List<String> cells : buffered) {
            writeLine(cells);
        }
        buffered.clear();
    }

    private void writeLine(List<String> cells) throws IOException {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.add(rightAligned[i] ? padding + cells.get(i) : cells.get(i) + padding);
        }
        out.write(line.toString().stripTrailing() + "\n");
    }

    private static int width(String cell) {
        return cell.codePoints().map(c -> c >= FIRST_WIDE && isWide(c) ? 2 : 1).sum();
    }

    private static boolean isWide(int c) {
        int kind = UCharacter.getIntPropertyValue(c, UProperty.EAST_ASIAN_WIDTH);
        return kind == UCharacter.EastAsianWidth.WIDE || kind == UCharacter.EastAsianWidth.FULLWIDTH;
    }

    @Override
    public void flush() throws IOException {
        writeBuffered();
        out.flush();
    }
}
