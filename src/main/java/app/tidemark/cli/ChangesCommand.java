package app.tidemark.cli;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ColumnProfiler;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.ViewKind;
import app.tidemark.text.UserInput;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints or exports what changed over a range of versions. */
@Command(name = "changes")
final class ChangesCommand extends Subcommand {
    private final Cancellation cancellation = new Cancellation();

    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Mixin
    private final RangeOptions range = new RangeOptions();

    @Option(names = "--view", paramLabel = "raw|paired|net|columns", descriptionKey = "changes.view")
    private @Nullable View view;

    @Option(names = "--key", paramLabel = "COL,...", descriptionKey = "changes.key")
    private @Nullable String key;

    @Option(names = "--where", paramLabel = "SQL", descriptionKey = "changes.where")
    private String where = "";

    @Option(names = "--fail-over", paramLabel = "ROWS", descriptionKey = "changes.failOver")
    private @Nullable String failOver;

    @Mixin
    private final ListOptions list = new ListOptions();

    private enum View {
        RAW(ViewKind.RAW),
        PAIRED(ViewKind.PAIRED),
        NET(ViewKind.NET),
        COLUMNS(ViewKind.PAIRED);

        private final ViewKind lines;

        View(ViewKind lines) {
            this.lines = lines;
        }
    }

    @Override
    public Integer call() {
        range.check();
        long allowed = failOver == null
                ? Long.MAX_VALUE
                : UserInput.wholeNumber(UserInput.clean(failOver))
                        .orElseThrow(() -> ErrorCode.INVALID_ROW_LIMIT.exception(String.valueOf(failOver)));
        ListPrinter out = list.open(context());
        boolean report = out.format() == OutputFormat.HTML;
        if (view == View.COLUMNS && out.format() == OutputFormat.PARQUET) {
            throw ErrorCode.EXPORT_COLUMNS_FORMAT.exception();
        }
        ViewKind lines = view != null ? view.lines : report ? ViewKind.PAIRED : ViewKind.RAW;
        TableLog log = openTable(table);
        RangeLoader.Selection selection = range.select(log, RangeLoader.needsWholeLog(lines, key != null), terminal());
        Schema columns = selection.columns();
        ChangeQuery query = new ChangeQuery(
                lines,
                ListOptions.idsOf(key, columns),
                list.filter(where, columns, terminal()),
                Optional.empty(),
                false);
        if (view == View.COLUMNS && !report) {
            ColumnProfiler profiler = new ColumnProfiler();
            context()
                    .changes()
                    .loadInParts(selection, query, cancellation, out.sizeReporter(selection.range()), part -> {
                        profiler.addAll(part, cancellation);
                        out.report(part);
                    });
            out.write(profiler.profiles(), selection.gaps());
        } else {
            write(selection, query, ReportSubject.ofRange(log, selection.range(), query, columns), out);
        }
        if (out.rows() > allowed) {
            terminal().printMessage(Text.of("cli.overLimit", out.rows(), allowed));
        }
        return range.reportGaps(selection, terminal()) ? INCOMPLETE : out.rows() > allowed ? FOUND : ExitCode.OK;
    }

    private void write(RangeLoader.Selection selection, ChangeQuery query, ReportSubject subject, ListPrinter out) {
        RangeLoader.Listener listener = out.sizeReporter(selection.range());
        Consumer<ChangeList> write = found -> out.write(found, subject);
        if (out.writesFile()) {
            context().changes().load(selection, query, cancellation, listener, write);
        } else {
            context().changes().loadInParts(selection, query, cancellation, listener, write);
        }
        out.finish();
        if (query.view() == ViewKind.NET
                && selection.timeline().versions().contains(selection.range().to())) {
            terminal().printMessage(Text.of("sentence", selection.range().endsInWords()));
        }
    }
}
