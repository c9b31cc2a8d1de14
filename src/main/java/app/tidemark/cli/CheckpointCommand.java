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
        CheckpointReport diagnosis = CheckpointInspector.inspect(resolve(folder), openTable(table), Instant.now());
        if (printed == OutputFormat.TABLE) {
            describe(diagnosis);
        } else {
            RecordWriter out = RecordWriter.of(printed, FIELDS, terminal().out());
            out.write(FIELDS, values(diagnosis));
            out.flush();
        }
        return ExitCode.OK;
    }

    private void describe(CheckpointReport diagnosis) {

        diagnosis.facts().forEach((label, value) -> terminal().printResult(label + ": " + value));
        terminal().printResult("");
        if (diagnosis.blockers().isEmpty()) {
            terminal().printResult(Text.of("doctor.healthy"));
        }
        diagnosis
                .blockers()
                .forEach(blocker -> terminal().printResult("- " + blocker.cause() + "\n  " + blocker.remedy()));
    }

    private static List<@Nullable Object> values(CheckpointReport diagnosis) {
        List<Value> blockers = diagnosis.blockers().stream()
                .<Value>map(blocker -> new Value.Struct(
                        BLOCKER_FIELDS,
                        Arrays.asList(
                                blocker.kind(),
                                blocker.versions().map(VersionRange::from).orElse(null),
                                blocker.versions().map(VersionRange::to).orElse(null),
                                blocker.cause(),
                                blocker.remedy())))
                .toList();
        return Arrays.asList(
                diagnosis.table().toString(),
                diagnosis.streamTableId(),
                diagnosis.committed().map(CheckpointReport.BatchEnd::id).orElse(null),
                diagnosis
                        .committed()
                        .map(batch -> batch.end().lastVersionRead())
                        .orElse(null),
                diagnosis.position().map(DeltaOffset::version).orElse(null),
                diagnosis.inFlight().map(CheckpointReport.BatchEnd::id).orElse(null),
                diagnosis.latestVersion(),
                diagnosis.lag().map(Lag::count).orElse(null),
                diagnosis.lag().map(lag -> lag.time().toSeconds()).orElse(null),
                blockers);
    }
}
