package app.tidemark.changes.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A table that Spark has put through random writes, schema changes at every depth and switches of its features. */
final class EvolvingTable {
    private static final String KEY = "c0";
    private static final String PART = "c1";

    private final Random random;
    private final List<ExpectedSnapshot> snapshots = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();
    private final TestTable table;
    private int made = 10;

    EvolvingTable(Path folder, Random random) {
        this.random = random;
        table = new TestTable(folder);
        run("CREATE TABLE $T (id INT COMMENT 'c0', part STRING COMMENT 'c1', qty INT COMMENT 'c2',"
                + " s STRUCT<a: INT COMMENT 'c3', b: INT COMMENT 'c4'> COMMENT 'c5',"
                + pick(
                        " xs ARRAY<STRUCT<a: INT COMMENT 'c6', b: INT COMMENT 'c7'>>",
                        " xs MAP<STRING, STRUCT<a: INT COMMENT 'c6', b: INT COMMENT 'c7'>>")
                + " COMMENT 'c8') USING delta" + pick("", " PARTITIONED BY (part)")
                + " TBLPROPERTIES (delta.checkpointInterval = 5, delta.enableTypeWidening = true, delta.enableChangeDataFeed = "
                + pick(true, true, false)
                + ", delta.enableDeletionVectors = " + pick(true, false) + ", delta.columnMapping.mode = "
                + pick("'none'", "'name'", "'name'", "'id'") + ")");
        run("INSERT INTO $T " + newRows(8));
    }

    private EvolvingTable(EvolvingTable parent, Path folder) {
        random = parent.random;
        table = parent.table.copyTo(folder);
        snapshots.addAll(parent.snapshots);
        statements.addAll(parent.statements);
        made = parent.made;
    }

    /** A copy that can be changed independently. Spark takes a second or two for a commit, so histories share their beginnings. */
    EvolvingTable branch(Path folder) {
        return new EvolvingTable(this, folder);
    }

    TestTable table() {
        return table;
    }

    long latest() {
        return snapshots.size() - 1;
    }

    ExpectedSnapshot at(long version) {
        return version < 0 ? ExpectedSnapshot.NONE : snapshots.get((int) version);
    }

    @Override
    public String toString() {
        return String.join("\n", statements);
    }

    /** Changes the table's definition and then its rows, some number of times. */
    void evolve(int rounds) {
        for (int i = 0; i < rounds; i++) {
            untilCommitted(random.nextInt(5) < 3 ? this::alterSchema : this::switchFeature);
            untilCommitted(this::write);
        }
    }

    /** Delta refuses some statements for some tables, and one that matches no row may make no commit. */
    private void untilCommitted(Supplier<String> statement) {
        long before = latest();
        for (int tries = 0; tries < 20 && latest() == before; tries++) {
            try {
                run(statement.get());
            } catch (Exception e) {
                if (!(e instanceof SparkThrowable)) {
                    throw e;
                }
                record("refused: " + ((SparkThrowable) e).getCondition());
            }
        }
        assertThat(latest()).as("a commit after\n%s", this).isGreaterThan(before);
    }

    private void run(String statement) {
        if (!statement.isEmpty()) {
            table.sql(statement);
        }
        record(statement);
    }

    private void record(String statement) {
        statements.add(
                "after v" + latest() + ": " + statement.replaceAll("SELECT /\\*.*?FROM range", "SELECT … FROM range"));
        while (Files.exists(table.commitFile(latest() + 1))) {
            snapshots.add(ExpectedSnapshot.of(table, latest() + 1));
        }
    }

    private String write() {
        String some = nameOf(KEY) + " % 3 = " + random.nextInt(3);
        StructField column = pick(at(latest()).schema().fields());
        return switch (at(latest()).rows().size() < 4 ? 0 : random.nextInt(13)) {
            case 0 -> "INSERT INTO $T " + newRows(5);
            case 1, 2 ->
                "UPDATE $T SET " + column.name() + " = " + value(column.dataType(), nameOf(KEY)) + " WHERE " + some;
            case 3, 4 -> "DELETE FROM $T WHERE " + some;
            case 5 -> "DELETE FROM $T WHERE " + nameOf(PART) + pick(" = 'a+b%'", " IS NULL");
            case 6 ->
                "MERGE INTO $T t USING (" + newRows(6) + ") s ON t." + nameOf(KEY) + " = s." + nameOf(KEY)
                        + pick("", " WHEN MATCHED AND s." + some + " THEN DELETE WHEN MATCHED THEN UPDATE SET *")
                        + " WHEN NOT MATCHED THEN INSERT *";
            case 7 -> "INSERT OVERWRITE $T " + pick(newRows(6), "SELECT * FROM $T WHERE NOT " + some);
            case 8 -> replaceWhere(some);
            case 9 -> pick("OPTIMIZE $T", "REORG TABLE $T APPLY (PURGE)");
            case 10 -> overwriteSchema(column);
            default -> "RESTORE TABLE $T TO VERSION AS OF " + Math.max(1, latest() - 1 - random.nextInt(8));
        };
    }

    private String replaceWhere(String condition) {
        statements.add("replaceWhere " + condition);
        table.query(newRows(9))
                .where(condition)
                .write()
                .format("delta")
                .mode("overwrite")
                .option("replaceWhere", condition)
                .save(table.path().toString());
        return "";
    }

    private String overwriteSchema(StructField dropped) {
        statements.add("overwriteSchema, without " + dropped.name());
        table.query("SELECT * FROM $T")
                .drop(isEssential(dropped) ? "" : dropped.name())
                .write()
                .format("delta")
                .mode("overwrite")
                .option("overwriteSchema", true)
                .partitionBy(random.nextBoolean() ? new String[] {nameOf(PART)} : new String[0])
                .save(table.path().toString());
        return "";
    }

    private String alterSchema() {
        Map<String, StructField> fields = new TreeMap<>();
        ExpectedSnapshot.forEachField(at(latest()).schema(), "", fields::put);
        String path = pick(fields.keySet().toArray(String[]::new));
        String parent = path.substring(0, path.lastIndexOf('.') + 1);
        // So few names that a new or renamed field often takes one that another had before.
        String name = pick("a", "b", "c", "qty");
        return switch (random.nextInt(7)) {
            case 0, 1 ->
                "ALTER TABLE $T ADD COLUMN " + parent + name + " INT COMMENT 'c" + made++ + "'" + pick("", " FIRST");
            case 2, 3 -> "ALTER TABLE $T RENAME COLUMN " + path + " TO " + name;
            case 4 -> isEssential(fields.get(path)) ? "" : "ALTER TABLE $T DROP COLUMN " + path;
            case 5 -> "ALTER TABLE $T ALTER COLUMN " + path + " FIRST";
            default ->
                fields.get(path).dataType() instanceof IntegerType
                        ? "ALTER TABLE $T ALTER COLUMN " + path + " TYPE BIGINT"
                        : "";
        };
    }

    private String switchFeature() {
        Map<String, String> now = table.timeline().table().properties();
        String feature = pick(
                "enableChangeDataFeed",
                "enableDeletionVectors",
                "enableRowTracking",
                "enableInCommitTimestamps",
                "",
                "");
        String value = feature.isEmpty()
                ? "columnMapping.mode = "
                        + (now.getOrDefault("delta.columnMapping.mode", "none").equals("none") ? "'name'" : "'none'")
                : feature + " = " + !Boolean.parseBoolean(now.get("delta." + feature));
        return "ALTER TABLE $T SET TBLPROPERTIES (delta." + value + ")";
    }

    private static boolean isEssential(StructField field) {
        return List.of(KEY, PART).contains(ExpectedSnapshot.commentOf(field));
    }

    private String nameOf(String comment) {
        return Stream.of(at(latest()).schema().fields())
                .filter(field -> ExpectedSnapshot.commentOf(field).equals(comment))
                .findFirst()
                .orElseThrow()
                .name();
    }

    /** Keys repeat between calls, and values are few, so whole rows repeat too. */
    private String newRows(int count) {
        int first = random.nextInt(12);
        return Stream.of(at(latest()).schema().fields())
                .map(field -> (ExpectedSnapshot.commentOf(field).equals(KEY) ? "int(n)" : value(field.dataType(), "n"))
                        + " AS " + field.name())
                .collect(joining(
                        ", ",
                        "SELECT /*+ COALESCE(" + pick(1, 2) + ") */ ",
                        " FROM range(" + first + ", " + (first + count) + ", 1, 2) AS r(n)"));
    }

    private String value(DataType type, String salt) {
        String choice = "pmod(hash(" + salt + ", " + random.nextInt(1_000) + "), 5)";
        String value = "int(" + choice + ")";
        if (type instanceof StructType struct) {
            value = Stream.of(struct.fields())
                    .map(field -> "'" + field.name() + "', " + value(field.dataType(), salt))
                    .collect(joining(", ", "named_struct(", ")"));
        } else if (type instanceof ArrayType array) {
            value = "array(" + value(array.elementType(), salt) + ", " + value(array.elementType(), salt) + ")";
        } else if (type instanceof MapType map) {
            value = "map('k', " + value(map.valueType(), salt) + ")";
        } else if (type instanceof StringType) {
            value = "IF(" + choice + " < 3, 'a+b%', 'x y')";
        }
        return "IF(" + choice + " = 0, NULL, " + value + ")";
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
