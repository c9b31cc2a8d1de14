package app.tidemark.teach.code;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.Sql;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Commit;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.Text;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Code that reads the raw feed of a range. It unions several reads where one would fail on a gap or a schema change.
 */
public record ChangesCode(Timeline timeline, VersionRange range, Query query) implements Snippet {
    private static final int MAX_READS = 50;

    @Override
    public String in(Dialect dialect) {
        List<VersionRange> reads = reads();
        if (reads.isEmpty() || reads.size() > MAX_READS) {
            return dialect.comment(reads.isEmpty() ? Text.of("code.nothing") : Text.of("code.tooManyReads", MAX_READS));
        }
        Narrowing filterSort = Narrowing.of(query.filter(), query.sort(), timeline.columns(range));
        String notes = (query.view() == ViewKind.RAW ? "" : dialect.comment(Text.of("code.raw")))
                + (timeline.gaps(range, false).isEmpty() ? "" : dialect.comment(Text.of("code.gaps")))
                + filterSort.note(dialect);
        String code = dialect == Dialect.SQL ? sql(reads, filterSort) : calls(reads, filterSort, dialect);
        return Preamble.before(
                Preamble.forOld(timeline, reads.get(0).from(), dialect) + notes + code,
                timeline.location().path(),
                dialect);
    }

    private List<VersionRange> reads() {
        List<VersionRange> reads = new ArrayList<>();
        for (Commit commit : timeline.commits(range)) {
            int last = reads.size() - 1;
            if (commit.isRecorded()
                    && last >= 0
                    && reads.get(last).to() == commit.version() - 1
                    && commit.keepsOldFilesReadable()) {
                reads.set(last, reads.get(last).including(commit.version()));
            } else if (commit.isRecorded()
                    && (commit.keepsOldFilesReadable() || commit.footprint().files() > 0)) {
                reads.add(VersionRange.of(commit.version()));
            }
        }
        return reads;
    }

    /** The select list that gives a read the screen's columns, or an empty list if it has them already. */
    private List<String> columnsOf(VersionRange read) {
        TableDefinition atEnd = timeline.at(read.to()).table();
        // Without column mapping, Delta reads every version under the latest schema.
        Schema given = hasColumnMapping(atEnd) || hasColumnMapping(timeline.table())
                ? atEnd.schema()
                : timeline.table().schema();
        Schema wanted = timeline.columns(range);
        if (given.names().equals(wanted.names())) {
            return List.of();
        }
        Stream<String> own = wanted.fields().stream().map(field -> {
            String name = Sql.nameIfOdd(field.name());
            String source = given.withId(field.id())
                    .map(old -> Sql.nameIfOdd(old.name()))
                    .orElse("NULL");
            return source.equals(name) ? name : source + " AS " + name;
        });
        return Stream.concat(own, ChangeRow.FEED_COLUMNS.stream()).toList();
    }

    private static boolean hasColumnMapping(TableDefinition table) {
        return !"none".equalsIgnoreCase(table.properties().getOrDefault("delta.columnMapping.mode", "none"));
    }

    private String sql(List<VersionRange> reads, Narrowing filterSort) {
        List<String> selects = reads.stream()
                .map(read -> "SELECT " + (columnsOf(read).isEmpty() ? "*" : String.join(", ", columnsOf(read)))
                        + "\nFROM table_changes_by_path(\n  "
                        + Dialect.SQL.quote(timeline.location().path()) + ",\n  " + read.from() + ", " + read.to()
                        + ")")
                .toList();
        String all = String.join("\nUNION ALL\n", selects);
        boolean plain = filterSort.clauses().isEmpty()
                || (reads.size() == 1 && columnsOf(reads.get(0)).isEmpty());
        return Dialect.SQL.statement((plain ? all : "SELECT * FROM (\n" + all.indent(2) + ")") + filterSort.clauses());
    }

    private String calls(List<VersionRange> reads, Narrowing filterSort, Dialect dialect) {
        StringBuilder code = new StringBuilder(
                dialect.assign("path", List.of(dialect.quote(timeline.location().path()))));
        List<String> whole = new ArrayList<>();
        for (int i = 0; i < reads.size(); i++) {
            List<String> calls = new ArrayList<>(List.of(
                    dialect.reader("delta", false),
                    dialect.option("readChangeFeed", "\"true\""),
                    dialect.option("startingVersion", Long.toString(reads.get(i).from())),
                    dialect.option("endingVersion", Long.toString(reads.get(i).to())),
                    ".load(path)"));
            if (!columnsOf(reads.get(i)).isEmpty()) {
                calls.add(columnsOf(reads.get(i)).stream()
                        .map(dialect::quote)
                        .collect(joining(", ", ".selectExpr(", ")")));
            }
            if (reads.size() == 1) {
                whole.addAll(calls);
            } else {
                code.append(dialect.assign("part" + (i + 1), calls));
                whole.add(i == 0 ? "part1" : ".union(part" + (i + 1) + ")");
            }
        }
        whole.addAll(filterSort.calls(dialect));
        return code + dialect.assign("changes", whole) + dialect.statement("changes.show()");
    }
}
