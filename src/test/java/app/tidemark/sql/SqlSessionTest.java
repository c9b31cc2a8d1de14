package app.tidemark.sql;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.changes.TableRows;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.SqlQuoting;
import app.tidemark.error.TidemarkException;
import app.tidemark.storage.TableRef;
import app.tidemark.testing.OrdersTable;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Order(TestOrder.LONG_RUNNING)
class SqlSessionTest {
    private static final Cancellation NEVER = new Cancellation();
    private static final SqlSession PARSER = new SqlSession(TestSpark.ENGINE, TestSpark.CHANGES, Map.of(), Map.of());

    @TempDir
    Path root;

    private static SqlStatement parse(String text) {
        return PARSER.parse(text, NEVER).get(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'DELETE FROM orders' AS `update` /* INSERT INTO orders */",
                "WITH paid AS (SELECT * FROM orders) SELECT id, count(*) FROM paid GROUP BY ALL HAVING count(*) > (SELECT 1) ORDER BY 1 LIMIT 5 OFFSET 1",
                "SELECT * FROM table_changes('orders', 0) JOIN orders VERSION AS OF 1 USING (id)",
                "SELECT rank() OVER w FROM orders WINDOW w AS (ORDER BY id)",
                "SELECT * FROM delta.`/elsewhere` LATERAL VIEW explode(array(1)) x",
                "FROM orders |> WHERE id > 1 |> SELECT id",
                "VALUES (1) UNION SELECT DISTINCT 2",
                "DESCRIBE HISTORY orders",
                "DESCRIBE DETAIL orders",
                "DESCRIBE orders",
                "DESCRIBE HISTORY '/elsewhere'",
                "SHOW TBLPROPERTIES orders",
                "SHOW TABLES",
                "SHOW FUNCTIONS",
                "EXPLAIN SELECT 1",
                "SET spark.sql.ansi.enabled = false",
                "CREATE TEMP VIEW v AS SELECT 1",
                "VACUUM orders DRY RUN"
            })
    void aReadOnlyStatementIsNotTreatedAsAWrite(String text) {
        assertThat(parse(text).writes()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/* SELECT */ delete from orders",
                "WITH x AS (SELECT 1) INSERT INTO orders SELECT * FROM x",
                "WITH x AS (SELECT 1 id) MERGE INTO orders USING x ON true WHEN MATCHED THEN DELETE",
                "FROM orders INSERT INTO a SELECT * INSERT INTO b SELECT *",
                "INSERT OVERWRITE DIRECTORY '/x' USING csv SELECT 1",
                "UPDATE orders SET id = 1",
                "TRUNCATE TABLE orders",
                "DROP TABLE orders",
                "OPTIMIZE orders",
                "VACUUM orders",
                "VACUUM orders USING INVENTORY (DELETE FROM orders) DRY RUN",
                "RESTORE orders TO VERSION AS OF 0",
                "REORG TABLE orders APPLY (PURGE)",
                "CONVERT TO DELTA parquet.`/x`",
                "ALTER TABLE orders SET TBLPROPERTIES (a = 'b')",
                "COMMENT ON TABLE orders IS 'x'",
                "CREATE TABLE b SHALLOW CLONE orders",
                "CREATE OR REPLACE TABLE orders USING delta AS SELECT 1",
                "GENERATE symlink_format_manifest FOR TABLE orders",
                "EXECUTE IMMEDIATE 'DELETE FROM orders'",
                "EXPLAIN EXECUTE IMMEDIATE 'DELETE FROM orders'",
                "BEGIN SELECT 1; DELETE FROM orders; END",
                "SELECT (SELECT REFLECT('java.lang.Math', 'abs', 1))",
                "SELECT TRANSFORM(id) USING 'cat' FROM orders"
            })
    void anyOtherStatementWrites(String text) {
        assertThat(parse(text).writes()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM delta.`/elsewhere`",
                "SELECT * FROM orders WHERE id IN (SELECT id FROM csv.`/elsewhere`)",
                "WITH x AS (SELECT * FROM other) SELECT * FROM x",
                "WITH other AS (SELECT 1) DELETE FROM other",
                "SELECT * FROM table_changes('delta.`/elsewhere`', 0)",
                "SELECT * FROM table_changes_by_path('/elsewhere', 0)",
                "SELECT * FROM IDENTIFIER('oth' || 'er')",
                "SELECT java_method('java.lang.Math', 'abs', 1)",
                "DELETE FROM default.orders",
                "CREATE TABLE orders (id INT) USING delta LOCATION '/elsewhere'",
                "CREATE TABLE orders (id INT) USING delta OPTIONS (path '/elsewhere')",
                "CREATE TABLE orders USING csv AS SELECT 1",
                "ALTER TABLE orders SET LOCATION '/elsewhere'",
                "ALTER TABLE orders SET TBLPROPERTIES (delta.constraints.c = 'true')",
                "INSERT INTO orders WITH (path = '/elsewhere') VALUES (1)",
                "VACUUM '/elsewhere'",
                "VACUUM orders USING INVENTORY (DELETE FROM other)",
                "VACUUM orders USING INVENTORY orders",
                "OPTIMIZE delta.`/elsewhere`",
                "RESTORE other TO VERSION AS OF 0",
                "DESCRIBE HISTORY '/elsewhere'",
                "SET spark.sql.runSQLOnFiles = true",
                "USE default",
                "ADD JAR '/x.jar'",
                "CREATE TEMP VIEW orders USING csv OPTIONS (path '/x')"
            })
    void aStatementThatReachesBeyondTheNamedTablesIsDetected(String text) {
        assertThat(parse(text).firstAccessOutside(Set.of("orders"))).isPresent();
    }

    @Test
    void theShortNameReadsTheTableWithoutChangingItWhateverEarlierStatementsDid() throws IOException {
        TestTable table =
                TestTable.create(root.resolve("100% Vendas de Março"), "id INT").insert("(1), (2)");
        Map<Path, String> files = table.files();
        String name = SqlSession.shortName(TableRef.local(root.resolve("Vendas de Março")));
        SqlSession session = new SqlSession(
                TestSpark.ENGINE,
                TestSpark.CHANGES,
                Map.of(name, table.location(), "free", TableRef.local(root.resolve("none"))),
                Map.of());

        assertThat(
                        rows(
                                session,
                                "CREATE TEMP VIEW vendas_de_marco AS SELECT 9 id; USE default; SELECT id, id, ';' FROM vendas_de_marco ORDER BY 1 DESC; -- end"))
                .containsExactly("0 insert 2,2,;", "0 insert 1,1,;");
        assertThat(rows(
                        session,
                        "DROP TABLE vendas_de_marco PURGE; SELECT count(*) FROM table_changes('vendas_de_marco', 0)"))
                .containsExactly("0 insert 2");
        assertThat(rows(session, "CREATE TABLE free USING csv AS SELECT 7; SELECT * FROM free"))
                .containsExactly("0 insert 7");
        assertThat(rows(session, "EXPLAIN SELECT 1").get(0)).contains("Project");
        assertThat(table.files()).isEqualTo(files);
    }

    @Test
    void anErrorNamesItsCauseAndAScriptWithASyntaxErrorRunsNothing() {
        assertThat(assertProblem("problem.sql.syntax", () -> PARSER.parse("SELECT 1;\nSELECT *\nFORM orders o", NEVER))
                        .summary())
                .contains("FORM orders");
        assertThat(assertProblem("problem.sql", () -> rows(PARSER, "SELECT nope"))
                        .summary())
                .contains("nope");
        assertThat(assertProblem("problem.sql", () -> rows(PARSER, "SELECT 1 / (id - 1) FROM range(3)"))
                        .summary())
                .contains("Division by zero");
        assertProblem("problem.sql.empty", () -> PARSER.parse(" -- nothing\n;", NEVER));
        assertProblem("problem.sql.long", () -> PARSER.parse(" ".repeat(SqlStatement.MAX_LENGTH + 1), NEVER));
    }

    private static List<String> rows(SqlSession session, String script) {
        try (TableRows rows = session.run(session.parse(script, NEVER), NEVER)) {
            return TestTable.texts(rows.list("", Optional.empty(), NEVER));
        }
    }

    @Test
    void tableChangesGivesTheFeedInAStatementThatAlsoNamesTheTable() {
        TestTable table = TestTable.create(root.resolve("a+b 100%"), "id INT")
                .insert("1, 2")
                .insert("3")
                .insert("4");
        SqlSession session =
                new SqlSession(TestSpark.ENGINE, TestSpark.CHANGES, Map.of("orders", table.location()), Map.of());
        Function<String, String> first = statement ->
                session.query(statement, NEVER, rows -> rows.first().mkString(","));
        session.execute("CREATE TEMP VIEW third AS SELECT id FROM table_changes('orders', 3, 3)", NEVER);
        assertThat(first.apply("""
                SELECT (SELECT count(*) FROM orders), (SELECT sum(id) FROM table_changes('orders', 1, 1)),
                  (SELECT sum(id) FROM TABLE_CHANGES('Orders', 2)), (SELECT sum(id) FROM third), (SELECT count(*) FROM orders VERSION AS OF 1)""")).isEqualTo("4,3,7,4,2");
        String byPath = SqlQuoting.table(table.location());
        assertThat(first.apply("SELECT count(*) FROM " + byPath + " JOIN table_changes(" + SqlQuoting.literal(byPath)
                        + ", 2, 2) USING (id)"))
                .isEqualTo("1");
        session.execute(
                "MERGE INTO orders t USING (SELECT id FROM table_changes('orders', 2, 2)) s ON t.id = s.id WHEN MATCHED THEN DELETE",
                NEVER);
        assertThat(table.rows()).containsExactlyInAnyOrder("1", "2", "4");
        assertProblem("problem.sql", () -> session.execute("SELECT * FROM table_changes('nowhere', 0)", NEVER));
        assertProblem(
                "problem.sql.feedOption",
                () -> parse(
                        "DELETE FROM orders WHERE id IN (SELECT id FROM orders WITH (readChangeFeed = true, startingVersion = 3))"));
    }

    @Test
    void everyListedTableHasANameAndAnErrorHasAPlace(@TempDir Path root) {
        TableRef orders = OrdersTable.shared().location();
        TableRef copy = OrdersTable.shared().copyTo(root.resolve("Orders")).location();
        TableRef gone = TableRef.local(root.resolve("status"));
        SqlSession session = new SqlSession(TestSpark.ENGINE, TestSpark.CHANGES, Map.of("orders", orders), Map.of());
        assertThat(session.nameAlso(List.of(orders, copy, gone)))
                .isEqualTo(Map.of("orders", orders, "orders_2", copy, "status", gone));

        assertThat(session.<Long>query("SELECT status FROM ORDERS_2", new Cancellation(), Dataset::count))
                .isEqualTo(60);

        for (String statement : List.of(
                "SELECT '\uD83D\uDE00', shop,\n  '\uD83D\uDE00', here FROM orders",
                "SELECT 1\nFROM orders ORDER BY 1 here")) {
            TidemarkException error = catchThrowableOfType(
                    TidemarkException.class,
                    () -> session.run(session.parse(statement, new Cancellation()), new Cancellation()));
            assertThat(error.remedy()).contains(new TidemarkException.EditAt(statement, statement.indexOf("here")));
        }
    }
}
