package app.tidemark.changes;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import app.tidemark.changes.read.Snapshots;
import app.tidemark.changes.store.Block;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.store.Spooler;
import app.tidemark.changes.view.Arranger;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.Condition;
import app.tidemark.changes.view.Section;
import app.tidemark.engine.Engine;
import app.tidemark.engine.Failures;
import app.tidemark.engine.Sql;
import app.tidemark.model.Cancellation;
import app.tidemark.model.ChangeKind;
import app.tidemark.model.Field;
import app.tidemark.model.Filter;
import app.tidemark.model.Problem;
import app.tidemark.model.Query;
import app.tidemark.model.Schema;
import app.tidemark.model.Timeline;
import app.tidemark.model.ViewKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/** The rows of a table at one version, on disk, up to a limit. */
public final class TableRows implements AutoCloseable {
    public static final int MAX_ROWS = 1_000_000;

    private final Engine engine;
    private final RowStore store;
    private final Schema schema;
    private final List<Block> blocks;

    private TableRows(Engine engine, RowStore store, Schema schema, List<Block> blocks) {
        this.engine = engine;
        this.store = store;
        this.schema = schema;
        this.blocks = blocks;
    }

    static TableRows read(
            Engine engine, RowStore store, Timeline timeline, long version, String where, Cancellation cancellation) {
        try {
            if (version < timeline.first().version() || timeline.at(version).definition() == null) {
                throw Problem.of("problem.data.notInLog", version);
            }
            Schema schema = timeline.at(version).table().schema();
            return new TableRows(engine, store, schema, engine.call(cancellation, spark -> {
                Dataset<Row> rows = Snapshots.rows(engine, spark, timeline, version);
                if (!where.isBlank()) {
                    Condition.checked(spark, where, schema);
                    rows = rows.where(Condition.parse(where, schema));
                }
                return new Spooler(store, false, cancellation).spoolInOrder(asInserts(rows, schema, version), schema);
            }));
        } catch (Exception e) {
            store.close();
            cancellation.check();
            Problem problem = Failures.explain(e);
            throw problem.key().equals("problem.file.vanished")
                    ? Problem.of("problem.data.vacuumed", version)
                    : problem;
        }
    }

    /** The rows of any query. Columns that share a name are numbered. */
    static TableRows of(Engine engine, RowStore store, Dataset<Row> rows, Cancellation cancellation) {
        try {
            StructField[] fields = rows.schema().fields();
            Schema numbered = new Schema(IntStream.range(0, fields.length)
                    .mapToObj(i ->
                            new Field("c" + i, "c" + i, fields[i].dataType().catalogString()))
                    .toList());
            Schema schema = Schema.union(List.of(new Schema(IntStream.range(0, fields.length)
                    .mapToObj(i -> new Field(
                            "c" + i, fields[i].name(), fields[i].dataType().catalogString()))
                    .toList())));
            return new TableRows(
                    engine,
                    store,
                    schema,
                    fields.length == 0
                            ? List.of()
                            : new Spooler(store, false, cancellation)
                                    .spoolInOrder(
                                            asInserts(rows.toDF(numbered.names().toArray(String[]::new)), numbered, 0),
                                            schema));
        } catch (Exception e) {
            store.close();
            throw e;
        }
    }

    /** The store holds change rows. The extra columns get free names, since a table with the feed off may use theirs. */
    private static Dataset<Row> asInserts(Dataset<Row> rows, Schema schema, long version) {
        Set<String> present = Set.of(rows.columns());
        List<Column> columns = new ArrayList<>();
        schema.names()
                .forEach(name -> columns.add(
                        present.contains(name) ? col(Sql.name(name)) : lit(null).as(name)));
        Stream.of(ChangeKind.INSERT.word(), version, Instant.EPOCH)
                .forEach(value -> columns.add(lit(value).as("tidemark " + columns.size())));
        return rows.select(columns.toArray(Column[]::new)).limit(MAX_ROWS + 1);
    }

    /** Whether the table has more rows than were read. */
    public boolean isCut() {
        return blocks.stream().anyMatch(block -> block.entries().size() > MAX_ROWS);
    }

    public ChangeList list(String search, Optional<Query.Sort> sort, Cancellation cancellation) {
        Arranger arranger =
                new Arranger(store, ViewKind.RAW, schema, new Filter(Set.of(), "", search, ""), engine, cancellation);
        List<Section> sections = blocks.stream()
                .map(block -> arranger.filter(block.entries().slice(0, MAX_ROWS), block.counts()))
                .toList();
        List<Section> arranged = sort.map(by -> List.of(arranger.sort(sections, by, store.entries())))
                .orElse(sections);
        return new ChangeList(store, ViewKind.RAW, schema, arranged, ChangeList.Findings.NONE);
    }

    @Override
    public void close() {
        store.close();
    }
}
