package app.tidemark.cli;

import static java.util.Objects.requireNonNull;

import app.tidemark.changes.ChangeSet;
import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.Format;
import app.tidemark.changes.export.LineWriter;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Columns;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDigest;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Gap;
import app.tidemark.model.Pairing;
import app.tidemark.model.Position;
import app.tidemark.model.PositionParser;
import app.tidemark.model.Problem;
import app.tidemark.model.Query;
import app.tidemark.model.QuotedNames;
import app.tidemark.model.Ranges;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.TypedPath;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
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
        PositionParser positions = PositionParser.inLocalTime();
        Position start = positions.parse(from);
        Position end = positions.parse(to);
        Optional<ExportFile> file = Optional.ofNullable(output).map(this::exportFile);
        Format printed = file.isPresent() ? Format.TABLE : format.toPrint();
        Timeline timeline = openTable(table).refresh();
        Optional<String> quiet =
                timeline.damage().isPresent() ? Optional.empty() : Ranges.quiet(timeline, start, end, Instant.now());
        quiet.ifPresent(terminal()::say);
        ChangeSet.Selection selection = new ChangeSet.Selection(
                timeline,
                quiet.isPresent() ? VersionRange.of(timeline.latest().version() + 1) : range(timeline, start, end),
                reconstruct);
        Schema columns = timeline.columns(selection.range());
        List<String> keyIds = key == null
                ? List.of()
                : Columns.parse(key, columns).stream().map(Field::id).toList();
        Query query = new Query(view, keyIds, new Filter(Set.of(), "", "", where), Optional.empty(), false);
        new QuotedNames(where, columns).remarks().forEach(terminal()::say);
        if (file.isPresent()) {
            withList(
                    selection,
                    selection.range(),
                    query,
                    list -> context().changes().export(list, file.get(), cancellation, rows -> {}));
        } else {
            print(selection, query, printed, columns);
        }
        return reportGaps(selection);
    }

    /** The default range includes every recorded version, so that any vacuumed version after the first is reported. */
    private VersionRange range(Timeline timeline, Position start, Position end) {
        if (!start.equals(Position.EARLIEST)) {
            try {
                return Ranges.resolve(timeline, start, end);
            } catch (Problem problem) {
                // A damaged commit has no time, so it may be the one that was asked for.
                throw problem.key().equals("problem.range.afterLast")
                        ? timeline.damage().orElse(problem)
                        : problem;
            }
        }
        long first = timeline.commits().stream()
                .filter(commit -> commit.isRecorded() || (reconstruct && commit.canBeReconstructed()))
                .findFirst()
                .orElse(timeline.first())
                .version();
        VersionRange range = Ranges.resolve(timeline, start, end);
        range = first <= range.to() ? new VersionRange(first, range.to()) : range;
        if (range.from() > 0 && !reconstruct) {
            terminal().say(Text.of("cli.firstRecordedVersion", range.from()));
        }
        return range;
    }

    private ExportFile exportFile(String typed) {
        Path path = TypedPath.toCreate(typed);
        Format chosen = format.given()
                .or(() -> Format.ofFile(path))
                .orElseThrow(() -> Problem.usage("problem.export.unknownExtension", path));
        return new ExportFile(path, chosen, true);
    }

    /** Prints in pieces if the view allows it, so that the first rows come early and the disk never holds them all. */
    private void print(ChangeSet.Selection selection, Query query, Format printed, Schema columns) {
        List<VersionRange> pieces = context().changes().pieces(selection.timeline(), selection.range(), reconstruct);
        AtomicReference<@Nullable LineWriter> writer = new AtomicReference<>();
        for (VersionRange piece : view == ViewKind.NET || pieces.isEmpty() ? List.of(selection.range()) : pieces) {
            withList(selection, piece, query, list -> {
                // Created only now, so that a failed read prints no header.
                LineWriter out = requireNonNull(writer.updateAndGet(known -> known != null
                        ? known
                        : new LineWriter(
                                printed,
                                new LineWriter.Shape(view, columns, true, reconstruct),
                                terminal().out())));
                list.forEachRow(cancellation, change -> out.write(change.decode()));
                if (printed != Format.TABLE) {
                    out.flush();
                }
            });
        }
        requireNonNull(writer.get()).flush();
    }

    private void withList(ChangeSet.Selection selection, VersionRange piece, Query query, Consumer<ChangeList> use) {
        try (ChangeSet set = context().changes().newSet()) {
            set.check(selection, query, cancellation);
            set.read(new ChangeSet.Selection(selection.timeline(), piece, reconstruct), cancellation, share -> {});
            ChangeList list = set.list(selection, query, cancellation);
            use.accept(list);
            Stream.concat(list.findings().disagreements().stream(), list.remarks().stream())
                    .filter(reported::add)
                    .forEach(terminal()::say);
            list.findings().commits().stream()
                    .flatMap(heading -> heading.digest().stream())
                    .map(CommitDigest::pairing)
                    .filter(pairing -> !pairing.equals(Pairing.NOT_NEEDED))
                    .map(pairing -> Text.of("cli.pairing", pairing.inWords()))
                    .filter(reported::add)
                    .forEach(terminal()::say);
        }
    }

    private int reportGaps(ChangeSet.Selection selection) {
        List<Gap> gaps = selection.gaps();
        gaps.forEach(gap -> terminal().say(gap.inWords()));
        selection
                .timeline()
                .damage()
                .filter(damage -> selection.range().to()
                        > selection.timeline().lastDefined().version())
                .ifPresent(damage -> terminal().say(damage.inFull()));
        if (!reconstruct
                && selection.timeline().commits(selection.range()).stream().anyMatch(Commit::canBeReconstructed)) {
            terminal().say(Text.of("cli.tryReconstruct"));
        }
        return gaps.isEmpty() ? ExitCode.OK : INCOMPLETE;
    }
}
