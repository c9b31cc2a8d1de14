package app.tidemark.testing;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes random commits to a table, and applies them to a list in memory, which gives the expected rows. */
public final class RandomHistory {
    private static final String[] REGIONS = {"north", "a/b=c%", null};

    private static final Map<List<Object>, RandomHistory> SHARED = new ConcurrentHashMap<>();

    private final TestTable table;
    private final Random random;
    private final List<List<Order>> states = new ArrayList<>(List.of(List.of()));
    private final Map<Long, List<String>> updates = new HashMap<>();
    private final boolean duplicateRows;
    private long nextId = 1;

    /** A row. Two rows have the same id only if they are identical. */
    public record Order(long id, Integer qty, String region) {
        String sql() {
            return "(" + id + "L, CAST(" + qty + " AS INT), CAST(" + (region == null ? null : "'" + region + "'")
                    + " AS STRING))";
        }

        @Override
        public String toString() {
            return id + "," + qty + "," + region;
        }
    }

    public RandomHistory(Path folder, long seed, boolean partitioned, boolean vectors, boolean duplicateRows) {
        this.duplicateRows = duplicateRows;
        random = new Random(seed);
        table = TestTable.create(
                folder,
                "id BIGINT, qty INT, region STRING",
                partitioned ? "region" : "",
                TestTable.FEED_ON + ", 'delta.enableDeletionVectors' = '" + vectors + "'");
        insert();
    }

    /** A history of nine random commits that is written once for all tests, so no test may change it. */
    public static RandomHistory shared(long seed, boolean partitioned, boolean vectors) {
        return SHARED.computeIfAbsent(
                List.of(seed, partitioned, vectors),
                key -> new RandomHistory(
                                TestSpark.SCRATCH.newFolder("history"),
                                seed + Long.getLong("seed", 0),
                                partitioned,
                                vectors,
                                true)
                        .write(9));
    }

    public TestTable table() {
        return table;
    }

    public List<String> stateAt(long version) {
        return version < 0
                ? List.of()
                : states.get((int) version).stream().map(Order::toString).toList();
    }

    /** "before > after" for each row that a version updated. */
    public List<String> updatesAt(long version) {
        return updates.getOrDefault(version, List.of());
    }

    public RandomHistory write(int commits) {
        for (int i = 0; i < commits; i++) {
            int third = random.nextInt(3);
            switch (now().size() < 4 ? 0 : random.nextInt(9)) {
                case 0 -> insert();
                case 1 ->
                    update(
                            "qty = 2 - qty",
                            "id % 3 <> " + third,
                            row -> row.id % 3 != third,
                            row -> new Order(row.id, row.qty == null ? null : 2 - row.qty, row.region));
                case 2 ->
                    update(
                            "qty = NULL",
                            "id % 3 = " + third,
                            row -> row.id % 3 == third,
                            row -> new Order(row.id, null, row.region));
                case 3 ->
                    update(
                            "region = IF(region <=> 'north', 'a/b=c%', 'north')",
                            "true",
                            row -> true,
                            row -> new Order(row.id, row.qty, "north".equals(row.region) ? "a/b=c%" : "north"));
                case 4 -> {
                    update("id = id + 1", "true", row -> true, row -> new Order(row.id + 1, row.qty, row.region));
                    nextId++;
                }
                case 5 ->
                    commit(
                            "DELETE FROM $T WHERE id % 3 = " + third,
                            now().stream().filter(row -> row.id % 3 != third).toList());
                case 6 -> merge();
                case 7 -> overwrite();
                default -> {
                    int version = 1 + random.nextInt(states.size() - 1);
                    commit("RESTORE TABLE $T TO VERSION AS OF " + version, states.get(version));
                }
            }
        }
        return this;
    }

    private List<Order> now() {
        return states.get(states.size() - 1);
    }

    private List<Order> fresh() {
        List<Order> rows = new ArrayList<>();
        for (int i = 3 + random.nextInt(4); i > 0; i--) {
            Order row = new Order(
                    nextId++,
                    random.nextInt(4) == 0 ? null : random.nextInt(3),
                    REGIONS[random.nextInt(REGIONS.length)]);
            rows.addAll(Collections.nCopies(duplicateRows && random.nextInt(4) == 0 ? 2 : 1, row));
        }
        return rows;
    }

    private String values(List<Order> rows) {
        return "SELECT /*+ REPARTITION(" + (1 + random.nextInt(3)) + ") */ * FROM VALUES "
                + rows.stream().map(Order::sql).collect(joining(", ")) + " AS v(id, qty, region)";
    }

    private void insert() {
        List<Order> rows = fresh();
        commit(
                "INSERT INTO $T " + values(rows),
                Stream.concat(now().stream(), rows.stream()).toList());
    }

    /** Keeps some rows as they are, so that a key is deleted and inserted in one commit. */
    private void overwrite() {
        List<Order> rows = Stream.concat(now().stream().filter(row -> row.id % 2 == 0), fresh().stream())
                .toList();
        commit("INSERT OVERWRITE $T " + values(rows), rows);
    }

    private void update(String set, String where, Predicate<Order> which, UnaryOperator<Order> change) {
        List<String> pairs = now().stream()
                .filter(which)
                .map(row -> row + " > " + change.apply(row))
                .toList();
        commit(
                "UPDATE $T SET " + set + " WHERE " + where,
                now().stream()
                        .map(row -> which.test(row) ? change.apply(row) : row)
                        .toList());
        updates.putIfAbsent(table.latest(), pairs);
    }

    private void merge() {
        Map<Long, Order> changed = new LinkedHashMap<>();
        now().stream()
                .filter(row -> random.nextBoolean())
                .forEach(row -> changed.put(
                        row.id, new Order(row.id, random.nextInt(3), REGIONS[random.nextInt(REGIONS.length)])));
        List<Order> added = fresh().stream().distinct().toList();
        List<String> pairs = now().stream()
                .filter(row -> changed.containsKey(row.id))
                .map(row -> row + " > " + changed.get(row.id))
                .toList();
        commit(
                "MERGE INTO $T t USING ("
                        + values(Stream.concat(changed.values().stream(), added.stream())
                                .toList())
                        + ") s ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
                Stream.concat(now().stream().map(row -> changed.getOrDefault(row.id, row)), added.stream())
                        .toList());
        updates.putIfAbsent(table.latest(), pairs);
    }

    /** A statement that matches no row may make no commit. */
    private void commit(String statement, List<Order> after) {
        table.sql(statement);
        while (states.size() <= table.latest()) {
            states.add(after);
        }
    }
}
