package app.tidemark.ui.grid;

import app.tidemark.changes.export.TabbedText;
import app.tidemark.model.Change;
import app.tidemark.model.Effect;
import app.tidemark.model.Line;
import app.tidemark.model.Lines;
import app.tidemark.model.Problem;
import app.tidemark.model.Text;
import app.tidemark.ui.common.Desk;
import app.tidemark.ui.common.Lane;
import app.tidemark.ui.common.Ui;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Copies the selected cell or rows to the clipboard, untruncated and tab-separated. */
record GridCopy(Desk context, Lane runner) {
    static final int MAX_ROWS = 100_000;
    private static final int MAX_CHARS = 50_000_000;
    private static final int STEP = 100;

    void cell(Line line, GridColumn column) {
        if (GridColumn.rowOf(line).isPresent()) {
            Ui.copy(TabbedText.of(List.of(Collections.singletonList(column.valueIn(line)))));
        }
    }

    /** An update gives two rows, so that neither its old nor its new values are lost. */
    void rows(Lines lines, Marks.Range range, List<GridColumn> columns) {
        runner.start(
                cancellation -> {
                    StringBuilder text = new StringBuilder(TabbedText.of(
                            List.of(columns.stream().map(GridColumn::title).toList())));
                    for (int done = 0; done < range.count(); done += STEP) {
                        cancellation.check();
                        if (range.count() > MAX_ROWS || text.length() > MAX_CHARS) {
                            throw Problem.of("problem.copy.large", MAX_ROWS);
                        }
                        lines.slice((long) range.first() + done, Math.min(STEP, range.count() - done)).stream()
                                .flatMap(line -> line instanceof Change change && change.effect() == Effect.UPDATE
                                        ? Stream.<Line>of(change.before(), change.after())
                                        : Stream.of(line))
                                .filter(line -> GridColumn.rowOf(line).isPresent())
                                .forEach(line -> text.append('\n')
                                        .append(TabbedText.of(List.of(columns.stream()
                                                .map(column -> column.valueIn(line))
                                                .toList()))));
                    }
                    return text.toString();
                },
                Ui::copy,
                problem -> context.dialogs().tell(Text.of("grid.copyFailed"), problem));
    }
}
