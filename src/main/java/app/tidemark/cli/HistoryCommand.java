package app.tidemark.cli;

import app.tidemark.changes.export.Format;
import app.tidemark.changes.export.RecordWriter;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.Timeline;
import app.tidemark.model.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lists a table's commits, from the log alone. */
@Command(name = "history")
final class HistoryCommand implements Callable<Integer> {
    private static final List<String> BRIEF = List.of("version", "timestamp", "operation", "feed", "detail");
    private static final List<String> FULL = List.of(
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

    private final Context context;

    @Mixin
    private final TableArgument table = new TableArgument();

    @Mixin
    private final FormatOption format = new FormatOption();

    HistoryCommand(Context context) {
        this.context = context;
    }

    @Override
    public Integer call() throws IOException {
        boolean brief = format.toPrint() == Format.TABLE;
        TableLog log = table.open(context);
        Timeline timeline = log.refresh();
        List<String> names = brief ? BRIEF : FULL;
        RecordWriter out =
                RecordWriter.of(format.toPrint(), names, context.terminal().out());
        for (Commit commit : timeline.commits()) {
            List<String> schemaChanges =
                    commit.schemaChanges().stream().map(SchemaChange::inWords).toList();
            List<@Nullable Object> values = new ArrayList<>(List.of(
                    commit.version(),
                    commit.time(),
                    commit.operation(),
                    commit.coverage().word()));
            if (brief) {
                String detail = schemaChanges.isEmpty() ? commit.predicate() : String.join(", ", schemaChanges);
                values.add(detail.isEmpty() ? "-" : detail);
            } else {
                CommitDetails details = log.details(commit);
                Collections.addAll(
                        values,
                        commit.deltaTime(),
                        schemaChanges,
                        object(details.parameters()),
                        object(details.metrics()),
                        orNull(commit.writer()),
                        orNull(details.user()));
            }
            out.write(names, values);
        }
        out.flush();
        timeline.damage().ifPresent(damage -> context.terminal().say(damage.inFull()));
        return timeline.damage().isPresent() ? Exit.INCOMPLETE : Exit.COMPLETE;
    }

    private static Value object(Map<String, String> map) {
        return new Value.Struct(List.copyOf(map.keySet()), new ArrayList<>(map.values()));
    }

    private static @Nullable String orNull(String text) {
        return text.isEmpty() ? null : text;
    }
}
