package app.tidemark.changes;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Field;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.StoragePath;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each version is read under its own protocol and metadata. */
class TableFeaturesOverTimeTest {
    @TempDir
    Path root;

    @Tag("slow")
    @Test
    void deletionVectorsThatAreSwitchedOnLateAndGrowLargeGiveOnlyTheDeletedRows() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT");
        SparkSession writer = TestSpark.codegenSession();
        Stream.of(
                        "INSERT INTO $T SELECT * FROM range(0, 700000, 1, 1)",
                        "ALTER TABLE $T SET TBLPROPERTIES (delta.enableDeletionVectors = true)",
                        "DELETE FROM $T WHERE id % 15 = 0",
                        "DELETE FROM $T WHERE id % 15 = 1")
                .forEach(statement -> writer.sql(statement.replace("$T", SqlQuoting.table(table.location()))));
        List<String> deletes = LongStream.of(0, 1)
                .boxed()
                .flatMap(rest -> LongStream.iterate(rest, id -> id < 700_000, id -> id + 15)
                        .mapToObj(id -> 3 + rest + " delete " + id))
                .toList();
        assertThat(table.listChanges(ViewKind.RAW, 2, 4).equals(deletes))
                .as("the direct reader")
                .isTrue();
        assertThat(table.readBySpark(new VersionRange(2, 4)).stream()
                        .map(TestTable::text)
                        .toList()
                        .equals(deletes))
                .as("Spark")
                .isTrue();
        InProcessCli.Result result = new InProcessCli(root)
                .run(
                        "tail",
                        table.path().toString(),
                        "--from",
                        "2",
                        "--until-caught-up",
                        "--append-to",
                        root.resolve("audit").toString());
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(new TestTable(root.resolve("audit"))
                        .query(
                                "SELECT count(*), count(DISTINCT id), count_if(_change_type = 'delete' AND id % 15 = _commit_version - 3) FROM $T")
                        .first()
                        .mkString(","))
                .isEqualTo("93334,93334,93334");

        Path vector = table.log().filesOf(4).added().stream()
                .filter(file -> file.toString().endsWith(".bin"))
                .findFirst()
                .flatMap(StoragePath::local)
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(vector);
        bytes[bytes.length / 2]++;
        Files.write(vector, bytes);
        assertProblem("problem.file.deletionVector", () -> table.listChanges(ViewKind.RAW, 4, 4));
    }

    @Test
    void aNestedColumnKeepsItsIdentityWhenNamesAreSwappedAndColumnMappingIsRemoved() throws IOException {
        TestTable table = TestTable.create(
                        root.resolve("t"),
                        "id INT, nick STRING, xs ARRAY<STRUCT<a: INT, b: INT, gone: INT>>",
                        "",
                        TestTable.MAPPED)
                .insert("(1, 'n', array(named_struct('a', 1, 'b', 2, 'gone', 3))), (2, 'm', NULL)")
                .sql(
                        "ALTER TABLE $T RENAME COLUMN nick TO handle",
                        "ALTER TABLE $T RENAME COLUMN xs.element.a TO c",
                        "ALTER TABLE $T RENAME COLUMN xs.element.b TO a",
                        "ALTER TABLE $T DROP COLUMN xs.element.gone",
                        "ALTER TABLE $T SET TBLPROPERTIES (delta.columnMapping.mode = 'none')",
                        "UPDATE $T SET handle = 'N' WHERE id = 1");
        assertThat(table.timeline().commits().stream()
                        .flatMap(commit -> commit.schemaChanges().stream())
                        .map(SchemaChange::inWords))
                .containsExactly(
                        "renamed column nick to handle",
                        "renamed column xs.element.a to xs.element.c",
                        "renamed column xs.element.b to xs.element.a",
                        "dropped column xs.element.gone",
                        "removed column mapping");
        InProcessCli cli = new InProcessCli(root);
        String path = table.path().toString();
        assertThat(cli.runOnTable(path, "changes", "--view", "net").out())
                .hasSize(2)
                .allMatch(line -> line.contains("\"insert\""))
                .anyMatch(line -> line.contains("\"handle\":\"N\",\"xs\":[{\"c\":1,\"a\":2}]"));
        assertThat(cli.run("changes", path, "--format", "csv").out()).satisfies(lines -> {
            assertThat(lines.get(0)).startsWith("id,handle,xs,_change_type");
            assertThat(lines.get(1)).startsWith("1,n,");
        });
        assertThat(cli.runOnTable(path, "changes", "--where", "xs[0].a = 2 AND xs[0].c = 1")
                        .out())
                .hasSize(3);
        Path export = root.resolve("all.parquet");
        assertThat(cli.run("changes", path, "--output", export.toString()).status())
                .isZero();
        assertThat(TestSpark.spark()
                        .read()
                        .parquet(export.toString())
                        .where("id = 1")
                        .selectExpr("to_json(xs)")
                        .collectAsList())
                .extracting(row -> row.getString(0))
                .containsExactly("[{\"c\":1,\"a\":2,\"gone\":3}]", "[{\"c\":1,\"a\":2}]", "[{\"c\":1,\"a\":2}]");
        ChangeRow last = table.listChanges(
                VersionRange.of(7),
                ChangeQuery.of(ViewKind.PAIRED),
                false,
                list -> list.slice(1, 1).get(0).row().orElseThrow());
        for (List<Field> key : List.of(List.<Field>of(), List.of(table.column("id")))) {
            assertThat(TestSpark.CHANGES
                            .historyOf(table.timeline(), last, key, false, new Cancellation())
                            .events())
                    .extracting(event -> event.commit().version())
                    .containsExactly(7L, 1L);
        }
    }

    @Test
    void aNetChangeAcrossTheReturnOfADroppedColumnIsRefused() {
        TestTable table = TestTable.create(root, "id INT, note STRING", "", TestTable.MAPPED)
                .insert("(1, 'a'), (2, 'b')")
                .sql(
                        "ALTER TABLE $T DROP COLUMN note",
                        "UPDATE $T SET id = 3 WHERE id = 2",
                        "RESTORE TABLE $T TO VERSION AS OF 1");
        assertThat(assertProblem("problem.net.restoredColumn", () -> table.listChanges(ViewKind.NET, 1, 4))
                        .summary())
                .contains("Version 4", "note");
        assertThat(table.listChanges(ViewKind.NET, 1, 3)).containsExactlyInAnyOrder("1 insert 1,a", "3 insert 3");
    }

    @Test
    void aTablesOwnColumnThatHasAFeedColumnsNameGetsANumber() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, _change_type STRING, _reconstructed INT", "", "")
                .insert("(1, 'mine', 7)");
        InProcessCli cli = new InProcessCli(root);
        String path = table.path().toString();
        assertThat(cli.runOnTable(
                                path,
                                "changes",
                                "--reconstruct",
                                "--where",
                                "_change_type = 'mine' AND _commit_version = 1")
                        .out())
                .containsExactly(
                        "{\"id\":1,\"_change_type (2)\":\"mine\",\"_reconstructed (2)\":7,\"_change_type\":\"insert\",\"_commit_version\":1,,\"_reconstructed\":true}");
        List<String> names = List.of(
                "id",
                "_change_type (2)",
                "_reconstructed (2)",
                "_change_type",
                "_commit_version",
                "_commit_timestamp",
                "_reconstructed");
        assertThat(cli.run("changes", path, "--reconstruct", "--format", "csv")
                        .out()
                        .get(0))
                .isEqualTo(String.join(",", names));
        cli.run(
                "changes",
                path,
                "--reconstruct",
                "--output",
                root.resolve("out.parquet").toString());
        assertThat(TestSpark.spark()
                        .read()
                        .parquet(root.resolve("out.parquet").toString())
                        .columns())
                .containsExactlyElementsOf(names);
        assertThat(table.readBySpark(VersionRange.of(1)))
                .extracting(TestTable::text)
                .containsExactly("1 insert 1,mine,7");
    }

    @Test
    void aTableWithAVoidColumnIsReadFromItsSnapshotAndItsCheckpoint() {
        TestTable table = new TestTable(root.resolve("t"))
                .sql("CREATE TABLE $T USING delta TBLPROPERTIES (delta.checkpointInterval = 1, " + TestTable.FEED_ON
                        + ") AS SELECT 1 AS id, NULL AS nothing")
                .insert("(2, NULL)")
                .cleanLogBefore(1);
        InProcessCli.Result result =
                new InProcessCli(root).runOnTable(table.path(), "tail", "--from", "snapshot", "--until-caught-up");
        assertThat(result.out()).as(result.err()).hasSize(2).allMatch(line -> line.contains("\"nothing\":null"));
    }
}
