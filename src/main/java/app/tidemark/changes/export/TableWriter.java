package app.tidemark.changes.export;

import app.tidemark.model.ValueText;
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
final class TableWriter implements RecordWriter {
    private static final int HELD_ROWS = 200;
    private static final int MAX_PADDED = 48;
    private static final int FIRST_WIDE = 0x1100;

    private final ValueText text = new ValueText(ZoneId.systemDefault());
    private final Writer out;
    private final List<List<String>> held = new ArrayList<>();
    private List<String> header = List.of();
    private int[] widths = new int[0];
    private boolean[] numbers = new boolean[0];
    private boolean headerDue;

    TableWriter(List<String> header, Writer out) {
        this.out = out;
        start(header);
    }

    private void start(List<String> names) {
        header = names;
        widths = names.stream().mapToInt(name -> width(text.of(name))).toArray();
        numbers = new boolean[names.size()];
        headerDue = !names.isEmpty();
    }

    @Override
    public void write(List<String> names, List<@Nullable Object> values) throws IOException {
        if (!names.equals(header)) {
            headerDue &= !held.isEmpty();
            release();
            start(names);
        }
        List<String> cells = values.stream().map(text::of).toList();
        for (int i = 0; i < widths.length; i++) {
            numbers[i] |= values.get(i) instanceof Number;
            widths[i] = headerDue ? Math.max(widths[i], Math.min(MAX_PADDED, width(cells.get(i)))) : widths[i];
        }
        held.add(cells);
        if (held.size() >= HELD_ROWS) {
            release();
        }
    }

    private void release() throws IOException {
        if (headerDue) {
            line(header.stream().map(text::of).toList());
            line(IntStream.of(widths).mapToObj("-"::repeat).toList());
            headerDue = false;
        }
        for (List<String> cells : held) {
            line(cells);
        }
        held.clear();
    }

    private void line(List<String> cells) throws IOException {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.add(numbers[i] ? padding + cells.get(i) : cells.get(i) + padding);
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
        release();
        out.flush();
    }
}
