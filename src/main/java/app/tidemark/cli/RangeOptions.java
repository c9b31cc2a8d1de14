package app.tidemark.cli;

import app.tidemark.changes.RangeLoader;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.Gap;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionResolver;
import app.tidemark.model.VersionSpec;
import app.tidemark.parse.VersionSpecParser;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that choose a range of versions. */
final class RangeOptions {
    @Option(names = "--from", paramLabel = "V|TIME", descriptionKey = "changes.from")
    private String from = "earliest";

    @Option(names = "--to", paramLabel = "V|TIME", descriptionKey = "changes.to")
    private String to = "latest";

    @Option(names = "--reconstruct", descriptionKey = "changes.reconstruct")
    private boolean reconstruct;

    /** Refuses a misspelt version or time before a table is opened. */
    void check() {
        Stream.of(from, to).forEach(VersionSpecParser.inLocalTime()::parse);
    }

    RangeLoader.Selection select(TableLog log, boolean wholeLog, Terminal terminal) {
        VersionSpecParser parser = VersionSpecParser.inLocalTime();
        VersionSpec start = parser.parse(from);
        VersionSpec end = parser.parse(to);
        Timeline timeline = wholeLog ? log.refresh() : log.read(start, end, new Cancellation());
        Optional<String> emptyRangeMessage = timeline.damage().isPresent()
                ? Optional.empty()
                : VersionResolver.describeEmptyRange(timeline, start, end, Instant.now());
        emptyRangeMessage.ifPresent(terminal::printMessage);
        long next = timeline.latest().version() + 1;
        VersionRange range =
                emptyRangeMessage.isPresent() ? VersionRange.of(next) : range(timeline, start, end, terminal);
        return new RangeLoader.Selection(timeline, range, reconstruct);
    }

    /** The default range includes every recorded version, so that any vacuumed version after the first is reported. */
    private VersionRange range(Timeline timeline, VersionSpec start, VersionSpec end, Terminal terminal) {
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
            terminal.printMessage(Text.of("cli.firstRecordedVersion", range.from()));
        }
        return range;
    }

    /** Names the versions that could not be read, and says whether there were any. */
    boolean reportGaps(RangeLoader.Selection selection, Terminal terminal) {
        List<Gap> gaps = selection.gaps();
        gaps.forEach(gap -> terminal.printMessage(gap.inWords()));
        Timeline timeline = selection.timeline();
        timeline.damage()
                .filter(damage ->
                        selection.range().to() > timeline.lastDefined().version())
                .ifPresent(damage -> terminal.printMessage(damage.fullMessage()));
        if (!reconstruct && timeline.commits(selection.range()).stream().anyMatch(Commit::canBeReconstructed)) {
            terminal.printMessage(Text.of("cli.tryReconstruct"));
        }
        return !gaps.isEmpty();
    }
}
