package app.tidemark.changes.export;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Formats cells as tab-separated text, for pasting into a spreadsheet. */
public final class TabSeparatedText {
    private TabSeparatedText() {}

    public static String of(List<? extends List<?>> rows) {
        return rows.stream()
                .map(row -> row.stream().map(CsvRecordWriter::formatField).collect(joining("\t")))
                .collect(joining("\n"));
    }
}
