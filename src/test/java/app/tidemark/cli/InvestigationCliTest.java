package app.tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.OrdersTable;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvestigationCliTest {
    @TempDir
    Path root;

    private InProcessCli.Result onOrders(String verb, String... options) {
        return run(verb, OrdersTable.shared(), options);
    }

    private InProcessCli.Result run(String verb, TestTable table, String... options) {
        return new InProcessCli(root).runOnTable(table.path(), verb, options);
    }

    @Test
    void theColumnsViewTellsACommitInSentences() {
        InProcessCli.Result result =
                onOrders("changes", "--from", "2", "--to", "2", "--view", "columns", "--ignore", " UPDATED_AT ");
        assertThat(result.out())
                .singleElement()
                .asString()
                .startsWith(
                        "{\"column\":\"amount\",\"changed\":12,\"set_to_null\":0,\"sum_before\":12360.00,\"sum_after\":0.00,")
                .endsWith("\"summary\":\"amount was set to 0.00 in 12 rows; its sum fell by 12,360.00.\"}");
    }

    @Test
    void withAKeyAnOverwriteShowsTheRowsThatReallyChanged() {
        InProcessCli.Result keyless = onOrders("changes", "--from", "4", "--view", "paired");
        assertThat(keyless.out()).hasSize(120);
        assertThat(keyless.err()).contains("Add --key");
        assertThat(onOrders("changes", "--from", "4", "--key", "order_id", "--where", "after.status <> before.status")
                        .out())
                .hasSize(6);
        assertThat(onOrders("changes", "--from", "4", "--view", "paired", "--key", "shop", "--ignore", "updated_at")
                        .out())
                .as("by a key that all rows share")
                .hasSize(6);
        InProcessCli.Result result =
                onOrders("changes", "--from", "4", "--view", "paired", "--key", "order_id", "--ignore", "updated_at");
        assertThat(result.out()).hasSize(3).allMatch(line -> line.endsWith("\"changed\":[\"status\"]}"));
        assertThat(result.err()).contains("comparing the replaced rows by your key order_id");
        assertThat(onOrders("changes", "--from", "4", "--key", "order_id", "--ignore", "updated_at")
                        .out())
                .hasSize(6);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"order_id=1042", " Order_ID = '1042' ", "`order_id`=1,042", "order_id=1042, shop=<b>shop</b>"})
    void aRowsLifeIsPrintedOldestFirstHoweverItsKeyIsTyped(String key) {
        InProcessCli.Result result = onOrders("row", "--key", key, "--ignore", "updated_at");
        assertThat(result.status()).isZero();
        assertThat(result.out())
                .map(line -> line.replaceAll(",\"before.*\"changed\"", ""))
                .containsExactly(
                        "{\"kind\":\"insert\",\"version\":0:[]}",
                        "{\"kind\":\"update\",\"version\":2:[\"amount\"]}",
                        "{\"kind\":\"update\",\"version\":3:[\"status\"]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    2 | no column "nope"            | row     | --key nope=1
                    2 | which column has which      | row     | --key 1042
                    2 | not a value of the column   | row     | --key order_id=abc
                    2 | twice                       | row     | --key order_id=1 --key order_id=2
                    0 | The key is not unique       | row     | --key status=shipped
                    0 | no row with order_id = 7    | row     | --key order_id=7
                    2 | no column "nope"            | changes | --ignore nope
                    2 | not a number of rows        | changes | --fail-over -1
                    4 | has 12 rows                 | changes | --from 2 --to 2 --view paired --fail-over 11
                    0 | paired by                   | changes | --from 2 --to 2 --view paired --fail-over 12
                    2 | no column "nope"            | diff    | --key nope
                    4 | key status is not unique    | diff    | --old 1 --new 2 --key status
                    0 | no row differs              | diff    | --old 0 --new 1
                    4 | version 3 with version 4: 3 | diff    | --old 3 --ignore updated_at
                    """)
    void eachOutcomeHasItsStatusAndItsMessage(int status, String message, String verb, String options) {
        InProcessCli.Result result = onOrders(verb, options.split(" "));
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void aReportIsOnePageInWhichTheTablesTextStaysText() throws IOException {
        Path file = root.resolve("report.html");
        InProcessCli.Result result = new InProcessCli(root)
                .run(
                        "changes",
                        OrdersTable.shared().path().toString(),
                        "--from",
                        "2",
                        "--to",
                        "3",
                        "--output",
                        file.toString());
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(Files.readString(file))
                .contains(
                        "amount was set to 0.00 in 12 rows",
                        "&lt;script&gt;billing_backfill",
                        "&lt;b&gt;shop",
                        "jobName=nightly")
                .contains("<del><span>1042.50</span></del>")
                .doesNotContain("<script", "<b>", "src=", "href=", "url(");
    }

    @Test
    void aDiffNeedsNoFeedAndNeverReadsAFileThatBothSidesShare() throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, note STRING", "", "")
                .insert("(1, 'a'), (2, 'b')")
                .insert("(3, 'c'), (4, 'd')")
                .sql("UPDATE $T SET note = NULL WHERE id = 3");
        Files.delete(table.log().filesOf(1).added().iterator().next().local().orElseThrow());

        assertThat(run("diff", table, "--old", "2").out())
                .containsExactly(
                        "{\"kind\":\"update\",\"before\":{\"id\":3,\"note\":\"c\"},\"after\":{\"id\":3,\"note\":null},\"changed\":[\"note\"]}");
        assertThat(run("diff", table, "--old", "0").err()).contains("Files of version 3 are gone");
        assertThat(run("changes", table, "--fail-over", "0").status()).isEqualTo(3);
    }

    @Test
    void twoTablesAreComparedByColumnNameAndTheirDifferingColumnsAreReported() {
        TestTable source = TestTable.create(
                        root.resolve("source"), "id INT, at STRUCT<x: INT, y: INT>, extra INT", "", TestTable.MAPPED)
                .insert("(1, struct(1, 2), 7), (2, struct(3, 4), 8)");
        TestTable mirror = TestTable.create(root.resolve("mirror"), "AT STRUCT<y: INT, x: INT>, ID BIGINT")
                .insert("(struct(2, 1), 1L), (struct(4, 0), 2L)");
        String other = mirror.path().toString();

        InProcessCli.Result result = run("diff", source, other);
        assertThat(result.out()).singleElement().asString().contains("\"id\":2", "\"changed\":[\"AT\"]");
        assertThat(result.err()).contains("extra is only in source at version 1", "int in source", "bigint in mirror");
        assertThat(run("diff", source, other, "--where", "id = 1").status()).isEqualTo(4);
        assertThat(run("diff", source, other, "--ignore", "extra,at").status()).isZero();
        assertThat(run("diff", source, other, "--key", "extra").err()).contains("lacks the key column extra");
        assertThat(run("diff", source, OrdersTable.shared().path().toString()).err())
                .contains("no column in common");

        source.sql("ALTER TABLE $T DROP COLUMN extra", "ALTER TABLE $T ADD COLUMN extra INT");
        assertThat(run("diff", source, "--old", "1").out())
                .as("the same files, which no longer hold the column of that name")
                .hasSize(2)
                .allMatch(line -> line.endsWith("\"changed\":[\"extra\"]}"));
    }

    @Test
    void aTablesOwnColumnNamedBeforeKeepsItsMeaning() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, before STRUCT<id: INT>")
                .insert("(1, struct(5)), (5, struct(6))")
                .sql("UPDATE $T SET id = id + 1");
        assertThat(run("changes", table, "--to", "1", "--where", "before.id = 5")
                        .out())
                .singleElement()
                .asString()
                .startsWith("{\"id\":1,");
        assertThat(run("changes", table, "--view", "paired", "--where", "after.id = before.id")
                        .out())
                .singleElement()
                .asString()
                .contains("\"after\":{\"id\":6,");
    }

    @Test
    void anOverwriteThatChangesTheSchemaIsNeverTakenForUnchanged() {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, at STRUCT<x: INT, y: INT>")
                .insert("(1, struct(2, 3))");
        for (String id : List.of("1", "'abc'")) {
            table.sql("REPLACE TABLE $T USING delta TBLPROPERTIES (" + TestTable.FEED_ON + ") AS SELECT " + id
                    + " AS id, named_struct('x', 2) AS at");
        }

        assertThat(run("changes", table, "--from", "2", "--to", "2", "--view", "paired", "--key", "id")
                        .out())
                .hasSize(2);
        InProcessCli.Result diff = run("diff", table, "--old", "1", "--new", "2");
        assertThat(diff.err()).contains("at.y is only in version 1", "no row differs");
        assertThat(diff.status()).isEqualTo(4);
        assertThat(run("diff", table, "--old", "2", "--key", "id").err()).contains("has it with another type");
        assertThat(run("row", table, "--key", "id=abc").out())
                .singleElement()
                .asString()
                .contains("\"version\":3");
    }
}
