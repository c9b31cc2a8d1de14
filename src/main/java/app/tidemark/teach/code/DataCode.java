package app.tidemark.teach.code;

import app.tidemark.engine.Sql;
import app.tidemark.model.Filter;
import app.tidemark.model.Query;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Code that reads a table as of a version. */
public record DataCode(Timeline timeline, long version, Filter filter, Optional<Query.Sort> sort) implements Snippet {
    @Override
    public String in(Dialect dialect) {
        Path table = timeline.location().path();
        Narrowing filterSort = Narrowing.of(filter, sort, timeline.columns(VersionRange.of(version)));
        String code;
        if (dialect == Dialect.SQL) {
            code = dialect.statement("SELECT *\nFROM delta." + Sql.name(Dialect.plain(table)) + "\nVERSION AS OF "
                    + version + filterSort.clauses());
        } else {
            List<String> calls = new ArrayList<>(List.of(
                    dialect.reader("delta", false),
                    dialect.option("versionAsOf", Long.toString(version)),
                    ".load(" + dialect.quote(table) + ")"));
            calls.addAll(filterSort.calls(dialect));
            code = dialect.assign("rows", calls) + dialect.statement("rows.show()");
        }
        return Preamble.before(
                Preamble.forOld(timeline, version, dialect) + filterSort.note(dialect) + code, table, dialect);
    }
}
