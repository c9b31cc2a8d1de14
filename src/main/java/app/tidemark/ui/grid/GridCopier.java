package app.tidemark.ui.grid;

import app.tidemark.changes.export.TabSeparatedText;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.Line;
import app.tidemark.model.PagedLines;
import app.tidemark.ui.control.Nodes;
import app.tidemark.ui.state.UiContext;
import app.tidemark.ui.task.LatestTaskRunner;
import java.util.List;
import java.util.stream.Stream;

/** Copies the selected cell or rows to the clipboard, untruncated and tab-separated. */
record GridCopier(UiContext context, LatestTaskRunner runner) {
    static final int MAX_ROWS = 100_000;
    private static final int MAX_CHARS = 50_000_000;
    private static final int ROWS_PER_SLICE = 100;

    void cell(Line line, GridColumn column) {
        if (GridColumn.rowOf(line).isPresent()) {
            Nodes.copy(format(line, List.of(column)));
        }
    }

    /** An update gives two rows, so that neither its old nor its new values are lost. */
    void rows(PagedLines lines, GridSelection.Range range, List<GridColumn> columns) {
        runner.start(
                cancellation -> {
                    StringBuilder text = new StringBuilder(TabSeparatedText.of(
                            List.of(columns.stream().map(GridColumn::title).toList())));
                    for (int done = 0; done < range.count(); done += ROWS_PER_SLICE) {
                        cancellation.check();
                        if (range.count() > MAX_ROWS || text.length() > MAX_CHARS) {
                            throw ErrorCode.COPY_TOO_LARGE.exception(MAX_ROWS);
                        }
                        int count = Math.min(ROWS_PER_SLICE, range.count() - done);
                        lines.slice((long) range.first() + done, count).stream()
                                .flatMap(line ->
                                        line instanceof Change change && change.operation() == ChangeOperation.UPDATE
                                                ? Stream.<Line>of(change.before(), change.after())
                                                : Stream.of(line))
                                .filter(line -> GridColumn.rowOf(line).isPresent())
                                .forEach(row -> text.append('\n').append(format(row, columns)));
                    }
                    return text.toString();
                },
                Nodes::copy,
                problem -> context.dialogs().show(Text.of("grid.copyFailed"), problem));
    }

    private static String format(Line line, List<GridColumn> columns) {
        return TabSeparatedText.of(
                List.of(columns.stream().map(column -> column.valueIn(line)).toList()));
    }
}
