package app.tidemark.cli;

import app.tidemark.changes.DiffLoader;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Schema;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.VersionSpec;
import app.tidemark.model.ViewKind;
import app.tidemark.parse.VersionSpecParser;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the rows in which two versions of a table, or two tables, differ. */
@Command(name = "diff")
final class DiffCommand extends Subcommand {
    private final Cancellation cancellation = new Cancellation();

    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "OTHER", descriptionKey = "diff.other")
    private @Nullable String other;

    @Option(names = "--old", paramLabel = "V|TIME", descriptionKey = "diff.old")
    private String older = "latest";

    @Option(names = "--new", paramLabel = "V|TIME", descriptionKey = "diff.new")
    private String newer = "latest";

    @Option(names = "--key", paramLabel = "COL,...", descriptionKey = "changes.key")
    private @Nullable String key;

    @Option(names = "--where", paramLabel = "SQL", descriptionKey = "changes.where")
    private String where = "";

    @Mixin
    private final ListOptions list = new ListOptions();

    @Override
    public Integer call() {
        VersionSpecParser parser = VersionSpecParser.inLocalTime();
        VersionSpec start = parser.parse(older);
        VersionSpec end = parser.parse(newer);
        ListPrinter out = list.open(context());
        TableLog log = openTable(table);
        SnapshotPair snapshots = new SnapshotPair(
                log.snapshot(start, cancellation),
                (other == null ? log : openTable(other)).snapshot(end, cancellation));
        Schema columns = snapshots.columns();
        ChangeFilter filter = list.filter(where, columns, terminal());
        ChangeQuery query =
                new ChangeQuery(ViewKind.NET, ListOptions.idsOf(key, columns), filter, Optional.empty(), false);
        try (DiffLoader loader = context().changes().newDiffLoader(snapshots)) {
            ChangeList found =
                    loader.load(query, cancellation, out.sizeReporter(size -> Text.of("diff.readingSize", size)));
            out.write(found, ReportSubject.ofDiff(snapshots, filter));
            out.finish();
            snapshots.columnDifferences(filter.ignored()).forEach(terminal()::printMessage);
            terminal().printMessage(Text.of("sentence", snapshots.outcome(found.counts(), filter)));
        }
        return out.rows() > 0 || snapshots.lacksColumns(filter.ignored()) ? FOUND : ExitCode.OK;
    }
}
