package app.tidemark.cli;

import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.RecordWriter;
import app.tidemark.i18n.Text;
import app.tidemark.model.Value;
import app.tidemark.model.VersionRange;
import app.tidemark.stream.checkpoint.CheckpointInspector;
import app.tidemark.stream.checkpoint.CheckpointReport;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Lag;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a stream's position and what blocks it, without starting Spark. */
@Command(name = "checkpoint")
final class CheckpointCommand extends Subcommand {
    private static final List<String> FIELDS = List.of(
            "table",
            "table_id",
            "last_batch",
            "last_version",
            "next_version",
            "batch_in_flight",
            "latest_version",
            "versions_behind",
            "seconds_behind",
            "blockers");
    private static final List<String> BLOCKER_FIELDS = List.of("kind", "from", "to", "cause", "remedy");

    @Parameters(paramLabel = "DIR", descriptionKey = "checkpoint.folder")
    private String folder = "";

    @Option(names = "--table", required = true, paramLabel = "TABLE", descriptionKey = "checkpoint.table")
    private String table = "";

    @Mixin
    private final FormatOption format = new FormatOption();

    @Override
    public Integer call() throws IOException {
        OutputFormat printed = format.forPrinting();
        CheckpointReport report = CheckpointInspector.inspect(resolve(folder), openTable(table), Instant.now());
        if (printed == OutputFormat.TABLE) {
            describe(report);
        } else {
            RecordWriter out = RecordWriter.of(printed, FIELDS, terminal().out());
            out.write(FIELDS, values(report));
            out.flush();
        }
        return ExitCode.OK;
    }

    private void describe(CheckpointReport report) {

        report.facts().forEach((label, value) -> terminal().printResult(label + ": " + value));
        terminal().printResult("");
        if (report.blockers().isEmpty()) {
            terminal().printResult(Text.of("doctor.healthy"));
        }
        report.blockers()
                .forEach(blocker -> terminal().printResult("- " + blocker.cause() + "\n  " + blocker.remedy()));
    }

    private static List<@Nullable Object> values(CheckpointReport report) {

        return Arrays.asList(
                report.table().toString(),
                report.streamTableId(),
                report.committed().map(CheckpointReport.BatchEnd::id).orElse(null),
                report.committed().map(batch -> batch.end().lastVersionRead()).orElse(null),
                report.position().map(DeltaOffset::version).orElse(null),
                report.inFlight().map(CheckpointReport.BatchEnd::id).orElse(null),
                report.latestVersion(),
                report.lag().map(Lag::count).orElse(null),
                report.lag().map(lag -> lag.time().toSeconds()).orElse(null),
                report.blockers().stream().map(CheckpointCommand::toStruct).toList());
    }

    private static Value toStruct(CheckpointReport.Blocker blocker) {
        Long from = blocker.versions().map(VersionRange::from).orElse(null);
        Long to = blocker.versions().map(VersionRange::to).orElse(null);
        return new Value.Struct(
                BLOCKER_FIELDS, Arrays.asList(blocker.kind(), from, to, blocker.cause(), blocker.remedy()));
    }
}
