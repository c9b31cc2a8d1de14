package app.tidemark.source.sqlcdc;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.source.ConfigValues;
import app.tidemark.source.SourceKind;
import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TcpProxy;
import java.io.IOException;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

/** H2 behind a loopback port, holding the change tables and functions that SQL Server documents. */
public final class H2Cdc implements AutoCloseable {
    static final String USER = "reader";
    public static final String PASSWORD = "p;w={d} 'of tests'";

    private static final String MODE = ";MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE";
    private static final ZoneOffset ZONE = ZoneOffset.ofHoursMinutes(5, 30);
    private static final AtomicReference<Runnable> BEFORE_READ = new AtomicReference<>();

    private final String name = "shop" + UUID.randomUUID().toString().substring(0, 8);
    private final org.h2.tools.Server server;
    private final TcpProxy relay;
    private final Connection admin;
    private int instances;

    /** Its last byte crosses 0x80, and then carries, within a few transactions. */
    private Lsn last = new Lsn(new BigInteger("2A000001F0003E", 16));

    public H2Cdc() throws SQLException, IOException {
        System.setProperty("h2.bindAddress", ServerProcess.HOST);
        admin = DriverManager.getConnection("jdbc:h2:mem:" + name + MODE, USER, PASSWORD);
        server = org.h2.tools.Server.createTcpServer(
                        "-tcpPort", Integer.toString(ServerProcess.freePort()), "-tcpDaemon")
                .start();
        relay = new TcpProxy(server.getPort());
        run("""
                CREATE SCHEMA sys; CREATE SCHEMA cdc;
                CREATE TABLE sys.databases (name nvarchar(128), is_cdc_enabled bit);
                INSERT INTO sys.databases VALUES (DATABASE(), 1), ('master', 0);
                CREATE TABLE cdc.change_tables (object_id int, capture_instance nvarchar(128), start_lsn binary(10), create_date datetime);
                CREATE TABLE cdc.index_columns (object_id int, column_name nvarchar(128), index_ordinal tinyint);
                CREATE TABLE cdc.lsn_time_mapping (start_lsn binary(10) PRIMARY KEY, tran_end_time datetime);
                CREATE ALIAS DB_NAME FOR '$.databaseName';
                CREATE ALIAS SYSDATETIMEOFFSET FOR '$.now';
                CREATE ALIAS sys.fn_cdc_get_min_lsn FOR '$.minLsn';
                CREATE ALIAS sys.fn_cdc_get_max_lsn FOR '$.maxLsn';
                CREATE ALIAS sys.fn_cdc_map_time_to_lsn FOR '$.timeToLsn';
                """.replace("$", H2Cdc.class.getName()));
    }

    /** The product's kind, with H2's driver in the place of Microsoft's. */
    public static SourceKind kind() {
        return new SqlCdcSourceKind((url, properties) -> DriverManager.getConnection(
                url.replace("jdbc:sqlserver:", "jdbc:h2:tcp:") + "/mem:" + properties.get("databaseName") + MODE,
                properties.getProperty("user"),
                properties.getProperty("password")));
    }

    public static String databaseName(Connection jdbc) throws SQLException {
        return jdbc.getCatalog();
    }

    public static OffsetDateTime now() {
        Optional.ofNullable(BEFORE_READ.getAndSet(null)).ifPresent(Runnable::run);
        return OffsetDateTime.now(ZONE);
    }

    public static byte[] minLsn(Connection jdbc, String instance) throws SQLException {
        return new JdbcQueries(jdbc)
                .lsn("SELECT start_lsn FROM cdc.change_tables WHERE capture_instance = ?", instance)
                .bytes();
    }

    public static byte[] maxLsn(Connection jdbc) throws SQLException {
        return new JdbcQueries(jdbc)
                .list("SELECT MAX(start_lsn) FROM cdc.lsn_time_mapping", row -> row.getBytes(1))
                .get(0);
    }

    public static byte[] timeToLsn(Connection jdbc, String relation, LocalDateTime time) throws SQLException {
        assertThat(relation).isEqualTo("smallest greater than or equal");
        return new JdbcQueries(jdbc)
                .list(
                        "SELECT MIN(start_lsn) FROM cdc.lsn_time_mapping WHERE tran_end_time >= ?",
                        row -> row.getBytes(1),
                        time)
                .get(0);
    }

    public ConfigValues typed(String instance) {
        return new ConfigValues(Map.of(
                "server",
                ServerProcess.HOST + "," + relay.port(),
                "database",
                name,
                "user",
                USER,
                "secret",
                PASSWORD,
                "feed",
                instance));
    }

    TcpProxy relay() {
        return relay;
    }

    synchronized void run(String sql) {
        try (Statement statement = admin.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column is the key. */
    public void enable(String instance, String columns) {
        run("""
                CREATE TABLE cdc."%1$s_CT" (__$start_lsn binary(10), __$end_lsn binary(10), __$seqval binary(10),
                  __$operation int, __$update_mask varbinary(128), %2$s, __$command_id int);
                INSERT INTO cdc.change_tables VALUES (%3$d, '%4$s', %5$s, CURRENT_TIMESTAMP);
                INSERT INTO cdc.index_columns VALUES (%3$d, '%6$s', 1);
                """.formatted(
                instance, columns, ++instances, instance.replace("'", "''"), commit(instance), columns.split(" ")[0]));
    }

    /** @param changes each is an operation, a mask and the values, in SQL */
    public Lsn commit(String instance, String... changes) {
        return commit(Instant.now(), instance, changes);
    }

    synchronized Lsn commit(Instant time, String instance, String... changes) {
        last = new Lsn(last.value().add(BigInteger.valueOf(0x30)));
        List<String> rows = new ArrayList<>();
        int command = 0;
        for (String change : changes) {
            command += change.startsWith("4") ? 0 : 1;
            // Stored last first, and with falling sequence values: only the command's id gives the order.
            rows.add(
                    0,
                    "INSERT INTO cdc.\"%s_CT\" VALUES (%s, NULL, %s, %s, %d);"
                            .formatted(
                                    instance,
                                    last,
                                    new Lsn(last.value().subtract(BigInteger.valueOf(command))),
                                    change,
                                    command));
        }
        run(String.join("", rows)
                + "INSERT INTO cdc.lsn_time_mapping VALUES (%s, '%s')"
                        .formatted(last, LocalDateTime.ofInstant(time, ZONE)));
        return last;
    }

    /** As the clean-up job does: first the low mark, and then the rows. */
    void cleanUp(String instance, Lsn below) {
        run(
                "UPDATE cdc.change_tables SET start_lsn = %s WHERE capture_instance = '%s'; DELETE FROM cdc.\"%2$s_CT\" WHERE __$start_lsn < %1$s"
                        .formatted(below, instance));
    }

    /** Runs something once a batch has been cut, just before its rows are read. */
    void beforeNextRead(Runnable action) {
        BEFORE_READ.set(action);
    }

    @Override
    public void close() throws SQLException, IOException {
        relay.close();
        server.stop();
        admin.close();
    }
}
