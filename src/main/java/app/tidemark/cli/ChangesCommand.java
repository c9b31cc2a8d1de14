package app.tidemark.cli;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.export.ChangeTextWriter;
import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.ExportTarget;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.RemoteExportFile;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.Field;
import app.tidemark.model.Gap;
import app.tidemark.model.Pairing;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.UpdateSummary;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.model.ViewKind;
import app.tidemark.parse.ColumnListParser;
import app.tidemark.parse.DoubleQuotedColumns;
import app.tidemark.parse.PathParser;
import app.tidemark.parse.VersionSpecParser;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.remote.RemotePath;
import app.tidemark.text.Quantities;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
    private final Set<String> reported = new HashSet<>();
    private @Nullable ChangeTextWriter writer;

    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Option(names = "--from", paramLabel = "V|TIME", descriptionKey = "changes.from")
    private String from = "earliest";

    @Option(names = "--to", paramLabel = "V|TIME", descriptionKey = "changes.to")
    private String to = "latest";

    @Option(names = "--view", paramLabel = "raw|paired|net", descriptionKey = "changes.view")
    private ViewKind view = ViewKind.RAW;

    @Option(names = "--key", paramLabel = "COL,...", descriptionKey = "changes.key")
    private @Nullable String key;

    @Option(names = "--where", paramLabel = "SQL", descriptionKey = "changes.where")
    private String where = "";

    @Option(names = "--reconstruct", descriptionKey = "changes.reconstruct")
    private boolean reconstruct;

    @Option(names = "--output", paramLabel = "FILE", descriptionKey = "changes.output")
    private @Nullable String output;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Override
    public Integer call() {
        VersionSpecParser parser = VersionSpecParser.inLocalTime();
        VersionSpec start = parser.parse(from);
        VersionSpec end = parser.parse(to);
        Optional<ExportTarget> file = Optional.ofNullable(output).map(this::exportFile);
        OutputFormat printed = file.isPresent() ? OutputFormat.TABLE : format.forPrinting();
        TableLog log = openTable(table);
        Timeline timeline =
                RangeLoader.needsWholeLog(view, key != null) ? log.refresh() : log.read(start, end, cancellation);
        Optional<String> emptyRangeMessage = timeline.damage().isPresent()
                ? Optional.empty()
                : VersionResolver.describeEmptyRange(timeline, start, end, Instant.now());
        emptyRangeMessage.ifPresent(terminal()::printMessage);
        long next = timeline.latest().version() + 1;
        VersionRange range = emptyRangeMessage.isPresent() ? VersionRange.of(next) : range(timeline, start, end);
        RangeLoader.Selection selection = new RangeLoader.Selection(timeline, range, reconstruct);
        Schema columns = timeline.columns(selection.range());
        List<String> keyIds = key == null
                ? List.of()
                : ColumnListParser.parse(key, columns).stream().map(Field::id).toList();
        ChangeQuery query =
                new ChangeQuery(view, keyIds, new ChangeFilter(Set.of(), "", "", where), Optional.empty(), false);
        new DoubleQuotedColumns(where, columns).warnings().forEach(terminal()::printMessage);
        if (file.isPresent()) {
            context().changes().load(selection, query, cancellation, sizeReporter(selection), list -> {
                context().changes().export(list, file.get(), cancellation, rows -> {});
                reportFindings(list);
            });
        } else {
            print(selection, query, printed, columns);
        }
        return reportGaps(selection);
    }

    /** The default range includes every recorded version, so that any vacuumed version after the first is reported. */
    private VersionRange range(Timeline timeline, VersionSpec start, VersionSpec end) {
        if (!start.equals(VersionSpec.EARLIEST)) {
            try {
                return VersionResolver.resolve(timeline, start, end);
            } catch (TidemarkException problem) {
                // A damaged commit has no time, so it may be the one that was asked for.
                throw problem.is(ErrorCode.RANGE_AFTER_LAST) ? timeline.damage().orElse(problem) : problem;
            }
        }
        long first = timeline.commits().stream()
                .filter(commit -> commit.isReadable(reconstruct))
                .findFirst()
                .orElse(timeline.first())
                .version();
        VersionRange range = VersionResolver.resolve(timeline, start, end);
        range = first <= range.to() ? new VersionRange(first, range.to()) : range;
        if (range.from() > 0 && !reconstruct) {
            terminal().printMessage(Text.of("cli.firstRecordedVersion", range.from()));
        }
        return range;
    }

    private ExportTarget exportFile(String typed) {
        StoragePath path = PathParser.toCreate(typed, context().engine().connections());
        OutputFormat chosen = format.specified()
                .or(() -> OutputFormat.ofFile(path.name()))
                .orElseThrow(() -> ErrorCode.EXPORT_UNKNOWN_EXTENSION.exception(path));
        return path instanceof RemotePath remote
                ? new RemoteExportFile(remote, chosen, true)
                : new ExportFile(path.local().orElseThrow(), chosen, true);
    }

    private void print(RangeLoader.Selection selection, ChangeQuery query, OutputFormat printed, Schema columns) {

        ChangeTextWriter.Layout layout = new ChangeTextWriter.Layout(view, columns, true, reconstruct);
        context().changes().loadInParts(selection, query, cancellation, sizeReporter(selection), list -> {
            // Created only now, so that a failed read prints no header.
            ChangeTextWriter out = writer == null
                    ? new ChangeTextWriter(printed, layout, terminal().out())
                    : writer;
            writer = out;
            list.forEachRow(cancellation, change -> out.write(change.decode()));
            if (printed != OutputFormat.TABLE) {
                out.flush();
            }
            reportFindings(list);
        });
        requireNonNull(writer).flush();
    }

    private RangeLoader.Listener sizeReporter(RangeLoader.Selection selection) {
        return new RangeLoader.Listener() {
            @Override
            public void onProgress(double fraction) {
                // Standard error may be a log file, in which a progress line would be noise.
            }

            @Override
            public void onLongRead(long bytes) {
                terminal()
                        .printMessage(Text.of(
                                "changes.readingSize", selection.range().inWords(), Quantities.formatBytes(bytes)));
            }
        };
    }

    private void reportFindings(ChangeList list) {
        Stream.concat(list.findings().disagreements().stream(), list.warnings().stream())
                .filter(reported::add)
                .forEach(terminal()::printMessage);
        list.findings().commits().stream()
                .flatMap(heading -> heading.updates().stream())
                .map(UpdateSummary::pairing)
                .filter(pairing -> !pairing.equals(Pairing.NOT_NEEDED))
                .map(pairing -> Text.of("cli.pairing", pairing.inWords()))
                .filter(reported::add)
                .forEach(terminal()::printMessage);
    }

    private int reportGaps(RangeLoader.Selection selection) {
        List<Gap> gaps = selection.gaps();
        gaps.forEach(gap -> terminal().printMessage(gap.inWords()));
        Timeline timeline = selection.timeline();
        timeline.damage()
                .filter(damage ->
                        selection.range().to() > timeline.lastDefined().version())
                .ifPresent(damage -> terminal().printMessage(damage.fullMessage()));
        if (!reconstruct && timeline.commits(selection.range()).stream().anyMatch(Commit::canBeReconstructed)) {
            terminal().printMessage(Text.of("cli.tryReconstruct"));
        }
        return gaps.isEmpty() ? ExitCode.OK : INCOMPLETE;
    }
}
