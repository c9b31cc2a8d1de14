package app.tidemark.cli;

import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.RecordWriter;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.Timeline;
import app.tidemark.model.Value;
import com.google.common.base.Strings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lists a table's commits, from the log alone. */
@Command(name = "history")
final class HistoryCommand extends Subcommand {
    private static final List<String> BRIEF_COLUMNS = List.of("version", "timestamp", "operation", "feed", "detail");
    private static final List<String> ALL_COLUMNS = List.of(
            "version",
            "timestamp",
            "operation",
            "feed",
            "delta_timestamp",
            "schema_changes",
            "parameters",
            "metrics",
            "writer",
            "user");

    @Parameters(index = "0", paramLabel = "TABLE", descriptionKey = "table")
    private String table = "";

    @Mixin
    private final FormatOption format = new FormatOption();

    @Override
    public Integer call() throws IOException {
        OutputFormat printed = format.forPrinting();
        boolean brief = printed == OutputFormat.TABLE;
        TableLog log = openTable(table);
        Timeline timeline = log.refresh();
        List<String> names = brief ? BRIEF_COLUMNS : ALL_COLUMNS;
        RecordWriter out = RecordWriter.of(printed, names, terminal().out());
        for (Commit commit : timeline.commits()) {
            List<String> schemaChanges =
                    commit.schemaChanges().stream().map(SchemaChange::inWords).toList();
            String feed = commit.coverage().word();
            List<@Nullable Object> values =
                    new ArrayList<>(List.of(commit.version(), commit.time(), commit.operation(), feed));
            if (brief) {
                String detail = schemaChanges.isEmpty() ? commit.predicate() : String.join(", ", schemaChanges);
                values.add(detail.isEmpty() ? "-" : detail);
            } else {
                CommitDetails details = log.details(commit);
                Collections.addAll(
                        values,
                        commit.deltaTime(),
                        schemaChanges,
                        toStruct(details.parameters()),
                        toStruct(details.metrics()),
                        Strings.emptyToNull(commit.writer()),
                        Strings.emptyToNull(details.user()));
            }
            out.write(names, values);
        }
        out.flush();
        timeline.damage().ifPresent(damage -> terminal().printMessage(damage.fullMessage()));
        return timeline.damage().isPresent() ? INCOMPLETE : ExitCode.OK;
    }

    private static Value toStruct(Map<String, String> map) {
        return new Value.Struct(List.copyOf(map.keySet()), new ArrayList<>(map.values()));
    }
}
