package app.tidemark.sql;

import app.tidemark.changes.Changes;
import app.tidemark.changes.TableRows;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Failures;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Problem;
import app.tidemark.model.Syntax;
import app.tidemark.model.TableLocation;
import app.tidemark.model.Timeline;
import app.tidemark.storage.TableLocator;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A Spark session for the SQL that users type. It starts on first use, and keeps its settings and views to itself. */
public final class SqlSession {
    private static final Set<String> RESERVED = Set.of("delta", "parquet", "json", "csv", "text");

    private static final Pattern NAMES_ADDRESS = Pattern.compile("(?i)(s3[an]?|abfss?)://");

    private final Engine engine;
    private final Changes changes;
    private final Map<String, TableLocation> tables;
    private final Map<String, String> settings;
    private @Nullable Started started;

    private record Started(SparkSession spark, ShortNames names) {}

    /** @param tables by their short names, in lower case */
    public SqlSession(Engine engine, Changes changes, Map<String, TableLocation> tables, Map<String, String> settings) {
        this.engine = engine;
        this.changes = changes;
        this.tables = tables;
        this.settings = settings;
    }

    /** The table's folder name as an identifier that needs no quotes, or "t" if there is no such form. */
    public static String shortName(TableLocation table) {
        String word = Normalizer.normalize(table.name(), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return word.matches("[a-z]\\w{0,39}") && !RESERVED.contains(word) && !Syntax.SQL.isKeyword(word) ? word : "t";
    }

    public Set<String> names() {
        return tables.keySet();
    }

    /** Clears Delta's cached log if it belongs to an earlier table at the same path. */
    public void expect(Timeline table, Cancellation cancellation) {
        engine.expect(
                engine.session(cancellation), table.location(), table.table().id());
    }

    public List<Statement> parse(String script, Cancellation cancellation) {
        if (NAMES_ADDRESS.matcher(script).find()) {
            engine.connections().openAll();
        }
        return inSession(cancellation, open -> Statement.parseAll(open.spark(), script));
    }

    /** Runs statements in order, and returns the rows of the last. The caller closes them. */
    public TableRows run(List<Statement> statements, Cancellation cancellation) {
        statements.subList(0, statements.size() - 1).forEach(statement -> execute(statement.text(), cancellation));
        return query(
                statements.get(statements.size() - 1).text(), cancellation, rows -> changes.rowsOf(rows, cancellation));
    }

    /** Runs a statement for its effect. */
    public void execute(String statement, Cancellation cancellation) {
        query(statement, cancellation, rows -> rows);
    }

    public <T> T query(String statement, Cancellation cancellation, Function<Dataset<Row>, T> use) {
        return inSession(cancellation, open -> {
            cancellation.check();
            tables.values().stream()
                    .filter(table -> !table.isRemote() && TableLocator.isTable(table.path()))
                    .forEach(table -> engine.requireSeen(open.spark(), table.logFolder()));
            open.names().restore(tables);
            return use.apply(open.spark().sql(statement));
        });
    }

    /** Empties the session's database, runs a statement that creates a named table, and returns the table's folder. */
    public Path create(String statement, String name, Cancellation cancellation) {
        inSession(cancellation, open -> {
            engine.requireSeen(open.spark(), Path.of(open.spark().conf().get("spark.local.dir")));
            open.names().clear();
            return open;
        });
        execute(statement, cancellation);
        return inSession(cancellation, open -> open.names().folderOf(name));
    }

    private synchronized <T> T inSession(Cancellation cancellation, Function<Started, T> work) {
        return engine.call(cancellation, shared -> {
            Started open = started == null || !engine.isCurrent(started.spark()) ? start(shared) : started;
            SparkSession.setActiveSession(open.spark());
            try {
                return work.apply(open);
            } catch (Exception e) {
                cancellation.check();
                throw explained(e);
            } finally {
                SparkSession.setActiveSession(shared);
            }
        });
    }

    private Started start(SparkSession shared) {
        SparkSession spark = shared.newSession();
        // For EXPLAIN.
        spark.conf().set("spark.sql.maxPlanStringLength", 1 << 20);
        settings.forEach(spark.conf()::set);
        TableChangesFunction.install(spark);
        started = new Started(spark, new ShortNames(spark));
        return started;
    }

    /** Translates a failure but drops its cause, which would log the statement, and that may contain a password. */
    private static Problem explained(Exception failure) {
        return Failures.recognise(failure)
                .filter(known -> !known.key().equals("problem.delta"))
                .orElseGet(() -> Problem.of(
                        "problem.sql", Failures.firstLine(failure).replaceFirst("; line \\d+ pos \\d+", "")));
    }
}
