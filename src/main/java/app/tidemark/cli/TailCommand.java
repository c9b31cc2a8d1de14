package app.tidemark.cli;

import app.tidemark.changes.export.Format;
import app.tidemark.log.TableLog;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Columns;
import app.tidemark.model.Destination;
import app.tidemark.model.PositionParser;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.TailSettings;
import app.tidemark.model.TailStart;
import app.tidemark.model.Text;
import app.tidemark.source.Link;
import app.tidemark.storage.TypedPath;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailRequest;
import app.tidemark.stream.sink.MirrorCheck;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Follows a table's feed, or that of a saved connection. */
@Command(name = "tail")
final class TailCommand extends Subcommand {

    @Parameters(index = "0", paramLabel = "TABLE|NAME", descriptionKey = "tail.source")
    private String source = "";

    @Option(names = "--from", paramLabel = "V|TIME|earliest|now|snapshot", descriptionKey = "tail.from")
    private @Nullable String from;

    @Option(names = "--trigger", paramLabel = "2s", descriptionKey = "tail.trigger")
    private @Nullable String trigger;

    @Option(names = "--max-files", paramLabel = "N", descriptionKey = "tail.maxFiles")
    private @Nullable String maxFiles;

    @Option(names = "--max-bytes", paramLabel = "64m", descriptionKey = "tail.maxBytes")
    private @Nullable String maxBytes;

    @Option(names = "--max-rows", paramLabel = "N", descriptionKey = "tail.maxRows")
    private @Nullable String maxRows;

    @Option(names = "--sub-batch", paramLabel = "ROWS|auto", descriptionKey = "tail.subBatch")
    private String subBatch = "none";

    @Option(names = "--checkpoint", paramLabel = "DIR", descriptionKey = "tail.checkpoint")
    private @Nullable String checkpoint;

    @Option(names = "--until-caught-up", descriptionKey = "tail.untilCaughtUp")
    private boolean untilCaughtUp;

    @Mixin
    private final SinkOptions sink = new SinkOptions();

    @Option(names = "--skip-gaps", descriptionKey = "tail.skipGaps")
    private boolean skipGaps;

    @Option(names = "--accept-edits", descriptionKey = "tail.acceptEdits")
    private boolean acceptEdits;

    @Option(names = "--restart", descriptionKey = "tail.restart")
    private boolean restart;

    @Mixin
    private final FormatOption format = new FormatOption();

    @Override
    public Integer call() throws InterruptedException {
        sink.check(untilCaughtUp);
        TailSettings settings = settings();
        Format printed = format.toPrint();
        Optional<TailStart> start =
                Optional.ofNullable(from).map(typed -> TailStart.parse(typed, PositionParser.inLocalTime()));
        Optional<SourceConnection> connection =
                SourceArgument.find(source, context().sources());
        refuse(connection.isEmpty() && maxRows != null, "problem.option.sourceOnly", "--max-rows");
        refuse(connection.isPresent() && maxFiles != null, "problem.option.tableOnly", "--max-files");
        refuse(connection.isPresent() && maxBytes != null, "problem.option.tableOnly", "--max-bytes");
        refuse(connection.isPresent() && sink.verify(), "problem.option.tableOnly", "--verify");
        Optional<TableLog> log = connection.isPresent() ? Optional.empty() : Optional.of(openTable(source));
        Destination destination = sink.destination(
                typed -> log.map(table ->
                                Columns.parse(typed, table.refresh().table().schema()))
                        .orElseGet(() -> Columns.named(typed)),
                context());
        TailPrinter printer = new TailPrinter(terminal(), printed, destination);
        try (Tail tail = log.isPresent()
                ? context().tails().open(request(log.get(), start, destination, settings), printer)
                : context()
                        .tails()
                        .open(
                                request(link(connection.orElseThrow()), start, destination, settings),
                                printer,
                                new Cancellation())) {
            String name = log.map(table -> table.location().name())
                    .orElse(tail.state().table());
            terminal()
                    .say(Text.of("cli.tail.start", name, tail.state().position().inWords()));
            follow(tail, printer, untilCaughtUp ? tail::catchUp : tail::run);
            if (sink.verify()) {
                MirrorCheck check = context().tails().verify(tail.state(), new Cancellation());
                terminal().result(check.inWords());
                if (!check.isEqual()) {
                    return ExitCode.SOFTWARE;
                }
            }
        }
        return printer.skippedVersions() ? INCOMPLETE : ExitCode.OK;
    }

    private static void refuse(boolean wrong, String key, String option) {
        if (wrong) {
            throw Problem.usage(key, option);
        }
    }

    private Link link(SourceConnection connection) {
        Link link = SourceArgument.open(connection, context());
        Optional.of(link.kind().caveat(link.connection()))
                .filter(caveat -> !caveat.isEmpty())
                .ifPresent(terminal()::say);
        return link;
    }

    private TailSettings settings() {
        Duration usual = untilCaughtUp ? TailSettings.MIN_TRIGGER : TailSettings.DEFAULT.trigger();
        // As in Delta, a byte limit on its own removes the default limit on files.
        int usualFiles = maxBytes == null ? TailSettings.DEFAULT.maxFiles() : TailSettings.ANY_FILES;
        return new TailSettings(
                (trigger == null ? usual : TailSettings.parseTrigger(trigger)).toMillis(),
                maxRows != null
                        ? TailSettings.parseRows(maxRows)
                        : maxFiles == null ? usualFiles : TailSettings.parseFiles(maxFiles),
                maxBytes == null ? TailSettings.ANY_BYTES : TailSettings.parseBytes(maxBytes),
                TailSettings.parseSubBatch(subBatch));
    }

    private <T> TailRequest<T> request(
            T input, Optional<TailStart> start, Destination destination, TailSettings settings) {
        return new TailRequest<>(input, start, destination, settings, keeping(destination), restart);
    }

    private TailRequest.Keeping keeping(Destination destination) {
        if (checkpoint != null) {
            return new TailRequest.Keeping.In(TypedPath.toCreate(checkpoint));
        }
        return destination.writes() ? new TailRequest.Keeping.Managed() : new TailRequest.Keeping.Temporary();
    }

    private void follow(Tail tail, TailPrinter printer, Runnable go) throws InterruptedException {
        tail.allowGapsUpTo(skipGaps ? Long.MAX_VALUE : -1);
        tail.acceptEditsUpTo(acceptEdits ? Long.MAX_VALUE : -1);
        go.run();
        for (Optional<Problem> halt = printer.awaitHalt(); halt.isPresent(); halt = printer.awaitHalt()) {
            Problem problem = halt.get();
            if (!(problem.offer().orElse(null) instanceof Problem.GoOn consent)) {
                throw problem;
            }
            if (!terminal().confirm(Text.of("cli.tail.confirmContinue", problem.inFull()))) {
                throw Problem.of(
                        consent instanceof Problem.SkipGap
                                ? "problem.tail.unconfirmed"
                                : "problem.tail.editsUnconfirmed",
                        problem.what(),
                        problem.nextStep());
            }
            tail.allow(consent);
            go.run();
        }
    }
}
