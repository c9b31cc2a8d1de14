package app.tidemark.changes.export;

import static java.util.stream.Collectors.joining;

import app.tidemark.i18n.Text;
import app.tidemark.log.TableLog;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Commit;
import app.tidemark.model.CommitDetails;
import app.tidemark.model.Field;
import app.tidemark.model.Schema;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a report says about its list, besides what the rows show.
 *
 * @param facts sentences that come before the summary
 * @param details reads a commit's {@code commitInfo}
 */
public record ReportSubject(String title, List<String> facts, Function<Commit, CommitDetails> details) {
    public static ReportSubject named(String title) {
        return new ReportSubject(title, List.of(), commit -> CommitDetails.NONE);
    }

    public static ReportSubject ofRange(TableLog log, VersionRange range, ChangeQuery query, Schema columns) {
        List<String> facts = new ArrayList<>(List.of(log.location().toString()));
        facts.addAll(query.view() == ViewKind.NET ? List.of(range.endsInWords()) : List.of());
        facts.addAll(describe(query.filter(), columns));
        return new ReportSubject(Text.of("report.title", log.location().name(), range.inWords()), facts, log::details);
    }

    public static ReportSubject ofRow(TableLog log, String title, ChangeFilter filter, Schema columns) {
        List<String> facts = new ArrayList<>(List.of(log.location().toString()));
        facts.addAll(describe(filter, columns));
        return new ReportSubject(title, facts, log::details);
    }

    public static ReportSubject ofDiff(SnapshotPair snapshots, ChangeFilter filter) {
        List<String> facts = new ArrayList<>(Stream.of(snapshots.older(), snapshots.newer())
                .map(side -> side.timeline().location().toString())
                .distinct()
                .toList());
        facts.addAll(snapshots.columnDifferences(filter.ignored()));
        facts.addAll(describe(filter, snapshots.columns()));
        return new ReportSubject(snapshots.inWords(), facts, commit -> CommitDetails.NONE);
    }

    private static List<String> describe(ChangeFilter filter, Schema columns) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put("report.where", filter.where());
        parts.put("report.search", filter.search());
        parts.put(
                "report.changedColumn",
                columns.withId(filter.changedColumn()).map(Field::name).orElse(""));
        parts.put(
                "report.ignored",
                columns.fields().stream()
                        .filter(column -> filter.ignored().contains(column.id()))
                        .map(Field::name)
                        .collect(joining(", ")));
        parts.put(
                "report.hidden",
                filter.hidden().stream().sorted().map(ChangeOperation::label).collect(joining(", ")));
        parts.values().removeIf(String::isEmpty);
        return parts.entrySet().stream()
                .map(part -> Text.of(part.getKey(), part.getValue()))
                .toList();
    }
}
