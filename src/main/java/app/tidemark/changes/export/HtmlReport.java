package app.tidemark.changes.export;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.pair.KeyGuesser;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ColumnProfiler;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Language;
import app.tidemark.i18n.Text;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnOrder;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Line;
import app.tidemark.model.ValueFormatter;
import com.google.common.collect.Iterables;
import com.google.common.html.HtmlEscapers;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a list as one page with a summary and the rows. The page has no script, and loads nothing. */
record HtmlReport(ChangeList list, ReportSubject subject, Writer out) {
    static final int MAX_ROWS = 10_000;
    private static final int MAX_COMMITS = 50;
    private static final int TEXT_LIMIT = 1_000;
    private static final int PAGE_LINES = 500;
    private static final String HEAD = """
            <meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width">
            <style>
            :root { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif; }
            body { margin: 24px; }
            h3, ul, p { margin: 6px 0; }
            h3 { margin-top: 18px; }
            table { border-collapse: collapse; }
            th, td { padding: 3px 10px; border-bottom: 1px solid #8884; text-align: left; white-space: pre; }
            thead th { position: sticky; top: 0; background: Canvas; }
            tbody th { background: #8882; }
            .number { text-align: right; }
            .insert { background: #2da44e22; }
            .delete { background: #cf222e22; }
            .changed, .warning { background: #d4a72c33; }
            .muted, del, i { opacity: 0.7; }
            ins { font-weight: bold; text-decoration: none; }
            ins i { font-weight: normal; }
            </style>
            """;

    void write(Cancellation cancellation) throws IOException {
        out.write("<!DOCTYPE html>\n<html lang=\"" + Language.current().tag() + "\">\n<head>\n" + HEAD);
        out.write(element("title", "", subject.title()) + "</head>\n<body>\n" + element("h1", "", subject.title()));
        for (String fact : subject.facts()) {
            out.write(element("p", "muted", fact));
        }
        ChangeList.Findings findings = list.findings();
        List<String> gaps = findings.gaps().stream().map(Gap::inWords).toList();
        for (String warning : Iterables.concat(gaps, list.warnings(), findings.disagreements())) {
            out.write(element("p", "warning", warning));
        }
        writeSummary(cancellation);
        writeRows(cancellation);
        out.write("</body>\n</html>\n");
    }

    /** Every text goes through here, so that none is read as markup. */
    private static String element(String tag, String style, String text) {
        String start = style.isEmpty() ? tag : tag + " class=\"" + style + "\"";
        return "<" + start + ">" + HtmlEscapers.htmlEscaper().escape(Text.withoutControls(text)) + "</" + tag + ">";
    }

    private void writeSummary(Cancellation cancellation) throws IOException {
        List<Line.CommitHeading> commits = list.findings().commits();
        Map<Long, Commit> byVersion = new HashMap<>();
        commits.forEach(heading -> byVersion.put(heading.commit().version(), heading.commit()));
        ColumnProfiler whole = new ColumnProfiler();
        NavigableMap<Long, ColumnProfiler> profilers = new TreeMap<>();
        Map<Long, ChangeCounts> counts = new HashMap<>();
        list.forEachRow(cancellation, change -> {
            whole.add(change);
            counts.merge(change.version(), change.counts(), ChangeCounts::plus);
            profilers
                    .computeIfAbsent(change.version(), first -> new ColumnProfiler())
                    .add(change);
            if (profilers.size() > MAX_COMMITS) {
                profilers.pollFirstEntry();
            }
        });
        out.write(element("h2", "", Text.of("report.summary")) + "\n");
        if (commits.isEmpty() || counts.size() != 1) {
            writeProfiles(counts.values().stream().reduce(ChangeCounts.NONE, ChangeCounts::plus), whole);
        }
        if (!commits.isEmpty() && counts.size() > MAX_COMMITS) {
            out.write(element("p", "muted", Text.of("report.newestCommits", MAX_COMMITS, counts.size())));
        }
        for (Map.Entry<Long, ColumnProfiler> next : profilers.descendingMap().entrySet()) {
            Commit commit = byVersion.get(next.getKey());
            if (commit != null) {
                out.write(element("h3", "", commit.title() + " · " + format(commit.time())));
                writeProfiles(requireNonNull(counts.get(commit.version())), next.getValue());
                for (Map.Entry<String, String> fact :
                        subject.details().apply(commit).origin(commit).entrySet()) {
                    out.write(element("div", "muted", fact.getKey() + ": " + format(fact.getValue())) + "\n");
                }
            }
        }
    }

    private void writeProfiles(ChangeCounts counts, ColumnProfiler profiler) throws IOException {
        out.write(element("p", "", counts.inWords()) + "\n<ul>\n");
        for (ColumnProfile profile : profiler.profiles()) {
            out.write(element("li", "", profile.inWords(new ValueFormatter(ZoneId.systemDefault()))) + "\n");
        }
        out.write("</ul>\n");
    }

    private void writeRows(Cancellation cancellation) throws IOException {
        out.write(element("h2", "", Text.of("report.rows")) + "\n");
        if (list.rows() > MAX_ROWS) {
            out.write(element("p", "warning", Text.of("report.firstRows", MAX_ROWS, list.rows())));
        }
        List<Field> columns = new ColumnOrder(
                        KeyGuesser.leadingColumns(list.findings().key(), list.columns()),
                        list.changedColumns().orElse(List.of()))
                .arrange(list.columns());
        boolean versions = list.findings().comparison().hasVersions();
        out.write("<table>\n<thead><tr>" + element("th", "", Text.of("grid.kind")));
        out.write(versions ? element("th", "number", Text.of("grid.version")) : "");
        for (Field column : columns) {
            out.write(element("th", styleOf(column), column.name()));
        }
        out.write("</tr></thead>\n<tbody>\n");
        long rows = 0;
        for (long from = 0; from < list.size() && rows < MAX_ROWS; from += PAGE_LINES) {
            cancellation.check();
            for (Line line : list.slice(from, PAGE_LINES)) {
                if (line.row().isPresent() && rows++ < MAX_ROWS) {
                    writeRow(line, columns, versions);
                }
            }
        }
        out.write("</tbody>\n</table>\n");
    }

    private void writeRow(Line line, List<Field> columns, boolean versions) throws IOException {
        ChangeRow row = line.row().orElseThrow();
        Change change = line instanceof Change paired
                ? paired
                : new Change(ChangeOperation.of(row.kind()), row.version(), null, row, List.of());
        String kind =
                line instanceof Change ? change.operation().label() : row.kind().word();
        out.write("<tr class=\"" + change.operation().word() + "\">");
        out.write(element("td", "", change.reconstructed() ? Text.of("grid.reconstructed", kind) : kind));
        out.write(versions ? element("td", "number", Long.toString(change.version())) : "");
        for (Field column : columns) {
            String now = row.has(column) ? value(row.get(column)) : Text.of("grid.noColumn");
            out.write(
                    change.changed(column)
                            ? "<td class=\"changed " + styleOf(column) + "\"><del>"
                                    + value(requireNonNull(change.before()).get(column)) + "</del> → <ins>" + now
                                    + "</ins></td>"
                            : "<td class=\"" + styleOf(column) + "\">" + now + "</td>");
        }
        out.write("</tr>\n");
    }

    private static String styleOf(Field column) {
        return column.type().isNumber() ? "number" : "";
    }

    private static String value(@Nullable Object value) {
        return element(value == null ? "i" : "span", "", format(value));
    }

    private static String format(@Nullable Object value) {
        return new ValueFormatter(ZoneId.systemDefault()).formatTruncated(TEXT_LIMIT, value);
    }
}
