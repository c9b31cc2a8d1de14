package app.tidemark.cli;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.RowLife;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.ValueFormatter;
import app.tidemark.parse.RowKeyParser;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints every change of one row, oldest first. */
@Command(name = "row")
final class RowCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Option(names = "--key", required = true, paramLabel = "COL=VALUE", descriptionKey = "row.key")
    private List<String> key = new ArrayList<>();

    @Mixin
    private final RangeOptions range = new RangeOptions();

    @Mixin
    private final ListOptions list = new ListOptions();

    @Override
    public Integer call() {
        range.check();
        ListPrinter out = list.open(context());
        TableLog log = openTable(table);
        RangeLoader.Selection selection = range.select(log, false, terminal());
        Schema columns = selection.columns();
        RowLife row = RowLife.in(selection, new RowKeyParser(columns).parseNamed(key));
        ChangeQuery query = row.query(List.of(), list.filter("", columns, terminal()), false);
        Cancellation cancellation = new Cancellation();
        context().changes().load(selection, query, cancellation, out.sizeReporter(selection.range()), found -> {
            out.write(found, ReportSubject.ofRange(log, selection.range(), query, columns));
            out.finish();
            row.duplicateWarning(found, cancellation).ifPresent(terminal()::printMessage);
            if (found.counts().changes() == 0) {
                String identity = row.key().inWords(new ValueFormatter(ZoneId.systemDefault()));
                terminal()
                        .printMessage(
                                Text.of("row.none", identity, selection.range().inWords()));
            }
        });
        return range.reportGaps(selection, terminal()) ? INCOMPLETE : ExitCode.OK;
    }
}
