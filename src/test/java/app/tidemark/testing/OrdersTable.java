package app.tidemark.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A table of 25 columns in which every job sets {@code updated_at}. Version 2 zeroes 12 amounts, version 3 ships 20 orders, and
 * version 4 overwrites all 60 rows but really changes 3.
 */
public final class OrdersTable {
    private static final Supplier<TestTable> SHARED =
            Suppliers.memoize(() -> write(TestSpark.SCRATCH.newFolder("lake").resolve("orders")));

    private OrdersTable() {}

    /** It is written once for all tests, so no test may change it. */
    public static TestTable shared() {
        return SHARED.get();
    }

    private static TestTable write(Path folder) {
        String filler = IntStream.rangeClosed(1, 20)
                .mapToObj(i -> "'text " + i + "' AS field_" + i)
                .collect(joining(", "));
        return new TestTable(folder)
                .sql(
                        "CREATE TABLE $T USING delta TBLPROPERTIES (" + TestTable.FEED_ON
                                + ") AS SELECT '<b>shop</b>' AS shop, "
                                + "id AS order_id, " + filler
                                + ", 'new' AS status, CAST(id + 0.5 AS DECIMAL(10, 2)) AS amount, "
                                + "TIMESTAMP '2026-03-01 00:00:00Z' AS updated_at FROM range(1001, 1061, 1, 1)",
                        "ALTER TABLE $T SET TBLPROPERTIES ('owner.team' = 'sales')",
                        "UPDATE $T SET amount = 0, updated_at = TIMESTAMP '2026-03-02 00:00:00Z' WHERE order_id % 5 = 2",
                        "UPDATE $T SET status = 'shipped', updated_at = TIMESTAMP '2026-03-03 00:00:00Z' WHERE order_id % 3 = 1",
                        "INSERT OVERWRITE $T SELECT * EXCEPT (status, amount, updated_at), IF(order_id <= 1003, 'lost', status), "
                                + "amount, TIMESTAMP '2026-03-04 00:00:00Z' FROM $T")
                .editCommit(2, action -> {
                    if (action.get("commitInfo") instanceof ObjectNode info) {
                        info.put("userMetadata", "<script>billing_backfill</script>")
                                .putObject("job")
                                .put("jobName", "nightly");
                    }
                });
    }
}
