package app.tidemark.teach;

import static java.util.stream.Collectors.joining;

import app.tidemark.engine.Sql;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.TableLocation;
import app.tidemark.storage.hadoop.HadoopFiles;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The statements that change the playground. Each one changes at least one row. */
final class Orders {
    private static final List<String> CUSTOMERS = List.of(
            "Acme Tools",
            "Bluebird Café",
            "Casa Verde",
            "Dune Cycles",
            "Elm Books",
            "Fjord Fish",
            "Ginkgo Tea",
            "Harbor Supply",
            "Iris Optics",
            "Juno Labs",
            "Kite Studio",
            "Lumen Lamps");
    private static final List<String> REGIONS = List.of("north", "south", "east", "west");
    private static final List<String> STATUSES = List.of("new", "paid", "shipped", "delivered");
    private static final String COLUMNS = "(id, customer, status, amount, region)";
    private static final long FIRST_ID = 1001;

    private final SparkSession spark;
    private final TableLocation location;
    private final String table;
    private final Random random;
    private @Nullable List<Row> rows;

    Orders(SparkSession spark, TableLocation location, Random random) {
        this.spark = spark;
        this.location = location;
        this.table = Sql.table(location);
        this.random = random;
    }

    /** By a first write, because CREATE TABLE refuses a folder that holds any file, even the marker. */
    void create(int count) {
        rows = List.of();
        spark.sql("SELECT CAST(id AS BIGINT), customer, status, CAST(amount AS DECIMAL(10, 2)), region FROM VALUES "
                        + newOrders(count).collect(joining(", ")) + " AS s" + COLUMNS)
                .coalesce(1)
                .write()
                .format("delta")
                .option(TableDefinition.FEED_PROPERTY, true)
                .save(HadoopFiles.nameOf(location.path()));
        rows = null;
    }

    int count() {
        return rows().size();
    }

    String make(Playground.Move move) {
        if (count() < 3) {
            insert(3);
        }
        return switch (move) {
            case INSERT -> insert(1 + random.nextInt(3));
            case UPDATE -> update();
            case DELETE -> run("DELETE FROM %s WHERE id IN (" + ids(pick(1 + random.nextInt(2))) + ")");
            case MERGE -> merge();
        };
    }

    private String insert(int count) {
        return run("INSERT INTO %s VALUES " + newOrders(count).collect(joining(", ")));
    }

    private String update() {
        Row first = pick(1).get(0);
        int stage = STATUSES.indexOf(first.getString(1));
        if (stage < 0 || stage == STATUSES.size() - 1) {
            return run("UPDATE %s SET amount = amount + 4.50 WHERE id = " + first.getLong(0));
        }
        List<Row> alike = pick(count()).stream()
                .filter(row -> first.getString(1).equals(row.getString(1)))
                .limit(3)
                .toList();
        return run("UPDATE %s SET status = '" + STATUSES.get(stage + 1) + "' WHERE id IN (" + ids(alike) + ")");
    }

    private String merge() {
        Stream<String> known = pick(2).stream().map(row -> order(row.getLong(0), "paid"));
        return run("MERGE INTO %s t USING (SELECT * FROM VALUES "
                + Stream.concat(known, newOrders(1)).collect(joining(", "))
                + " AS v" + COLUMNS + ") s ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET status = s.status, amount = s.amount WHEN NOT MATCHED THEN INSERT *");
    }

    private Stream<String> newOrders(int count) {
        long next = rows().stream().mapToLong(row -> row.getLong(0) + 1).max().orElse(FIRST_ID);
        return LongStream.range(next, next + count).mapToObj(id -> order(id, "new"));
    }

    private String order(long id, String status) {
        int customer = (int) (id % CUSTOMERS.size());
        return "(" + id + ", '" + CUSTOMERS.get(customer) + "', '" + status + "', "
                + BigDecimal.valueOf(1_000 + 5L * random.nextInt(9_000), 2) + ", '"
                + REGIONS.get(customer % REGIONS.size()) + "')";
    }

    /** Never the newest order, so that no id is used twice. */
    private List<Row> pick(int count) {
        List<Row> older = new ArrayList<>(rows().subList(0, count() - 1));
        Collections.shuffle(older, random);
        return older.stream().limit(count).toList();
    }

    private static String ids(List<Row> orders) {
        return orders.stream()
                .map(row -> row.getLong(0))
                .sorted()
                .map(String::valueOf)
                .collect(joining(", "));
    }

    private List<Row> rows() {
        if (rows == null) {
            rows = spark.sql("SELECT id, status FROM " + table + " WHERE id IS NOT NULL").collectAsList().stream()
                    .sorted(Comparator.comparingLong(row -> row.getLong(0)))
                    .toList();
        }
        return rows;
    }

    private String run(String statement) {
        spark.sql(statement.formatted(table));
        rows = null;
        return statement.formatted("orders");
    }
}
