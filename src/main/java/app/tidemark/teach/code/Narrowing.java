package app.tidemark.teach.code;

import static java.util.stream.Collectors.joining;

import app.tidemark.changes.view.Condition;
import app.tidemark.engine.Sql;
import app.tidemark.model.ChangeKind;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Effect;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The part of a screen's filter and sort order that Spark code can express.
 *
 * @param hasOwnFilter whether the screen also has a filter that only Tidemark can apply
 */
record Narrowing(List<String> conditions, Optional<String> sortColumn, boolean descending, boolean hasOwnFilter) {
    /** @param filter its condition must have been checked, so that it is one expression */
    static Narrowing of(Filter filter, Optional<Query.Sort> sort, Schema columns) {
        List<String> conditions = new ArrayList<>();
        if (!filter.where().isBlank()) {
            conditions.add(Condition.bare(filter.where(), columns));
        }
        String hidden = Stream.of(ChangeKind.values())
                .filter(kind -> filter.hidden().contains(Effect.of(kind)))
                .map(kind -> "'" + kind.word() + "'")
                .collect(joining(", "));
        if (!hidden.isEmpty()) {
            conditions.add(ChangeRow.CHANGE_TYPE + " NOT IN (" + hidden + ")");
        }
        return new Narrowing(
                conditions,
                sort.map(by -> Sql.nameIfOdd(
                        columns.withId(by.column()).map(Field::name).orElse(by.column()))),
                sort.map(Query.Sort::descending).orElse(false),
                !filter.search().isEmpty() || !filter.changedColumn().isEmpty());
    }

    String note(Dialect dialect) {
        return hasOwnFilter ? dialect.comment(Text.of("code.filterOmitted")) : "";
    }

    List<String> calls(Dialect dialect) {
        List<String> calls = new ArrayList<>();
        conditions.forEach(condition -> calls.add(".where(" + dialect.quote(condition) + ")"));
        sortColumn.map(dialect::quote).ifPresent(column -> {
            String reversed = dialect == Dialect.PYSPARK
                    ? column + ", ascending=False"
                    : "org.apache.spark.sql.functions.desc(" + column + ")";
            calls.add(".orderBy(" + (descending ? reversed : column) + ")");
        });
        return calls;
    }

    String clauses() {
        // A condition may end in a comment, which would hide a closing parenthesis on the same line.
        String where = conditions.stream()
                .map(condition -> condition.contains("--")
                        ? "(" + condition + "\n)"
                        : conditions.size() > 1 ? "(" + condition + ")" : condition)
                .collect(joining("\n  AND "));
        return (where.isEmpty() ? "" : "\nWHERE " + where)
                + sortColumn
                        .map(column -> "\nORDER BY " + column + (descending ? " DESC" : ""))
                        .orElse("");
    }
}
