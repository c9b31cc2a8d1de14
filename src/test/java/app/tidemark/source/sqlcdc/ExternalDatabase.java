package app.tidemark.source.sqlcdc;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.source.ConfigValues;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.UUID;

/** A table of its own in a user's database that has CDC switched on. It is dropped at the end. */
final class ExternalDatabase implements AutoCloseable {
    private final String table = "tidemark_test_" + UUID.randomUUID().toString().substring(0, 8);
    private final String url;
    private final Connection jdbc;
    private long written;

    ExternalDatabase(String url) throws Exception {
        this.url = url;
        jdbc = DriverManager.getConnection(url);
        run("CREATE TABLE dbo." + table + " (n int PRIMARY KEY)");
        run("EXEC sys.sp_cdc_enable_table 'dbo', '" + table + "', @role_name = NULL");
        // Until one row is captured, the instance has no low mark.
        write(-1);
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.execute(sql);
        }
    }

    ConfigValues typed() {
        return new ConfigValues(Map.of("server", url, "feed", "dbo_" + table));
    }

    void write(int... numbers) throws SQLException {
        for (int n : numbers) {
            run("INSERT INTO dbo." + table + " VALUES (" + n + ")");
        }
        written += numbers.length;
        eventually(() -> assertThat(new JdbcQueries(jdbc)
                        .list("SELECT COUNT(*) FROM cdc.dbo_" + table + "_CT", row -> row.getLong(1)))
                .containsExactly(written));
    }

    @Override
    public void close() throws SQLException {
        try (jdbc) {
            run("EXEC sys.sp_cdc_disable_table 'dbo', '" + table + "', 'all'");
            run("DROP TABLE dbo." + table);
        }
    }
}
