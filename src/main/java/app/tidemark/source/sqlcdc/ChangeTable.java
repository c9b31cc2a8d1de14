package app.tidemark.source.sqlcdc;

import static java.util.stream.Collectors.joining;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCategory;
import app.tidemark.error.ErrorCode;
import app.tidemark.source.Source;
import app.tidemark.source.SourceEvent;
import app.tidemark.tail.SourceColumn;
import app.tidemark.tail.SourceConnection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The queries on one capture instance. */
record ChangeTable(JdbcQueries database, SourceConnection connection, String instance) {
    private static final ErrorCode INSTANCE_ERROR = new ErrorCode("sqlcdc.problem.instance", ErrorCategory.USER);
    private static final ErrorCode NO_CDC_ERROR = new ErrorCode("sqlcdc.problem.noCdc", ErrorCategory.USER);
    private static final ErrorCode NO_START_ERROR = new ErrorCode("sqlcdc.problem.noStart", ErrorCategory.USER);
    static final String RANGE = " WHERE c.__$start_lsn >= ? AND c.__$start_lsn < ?";

    static String nameOf(String instance) {
        return "cdc.[" + instance.replace("]", "]]") + "_CT]";
    }

    static List<String> instances(JdbcQueries database, SourceConnection connection) throws SQLException {
        if (!database.list("SELECT is_cdc_enabled FROM sys.databases WHERE name = DB_NAME()", row -> row.getBoolean(1))
                .contains(true)) {
            throw NO_CDC_ERROR.exception(connection.setting(SqlCdcSourceKind.DATABASE));
        }
        return database.list("SELECT capture_instance FROM cdc.change_tables", row -> row.getString(1));
    }

    /** Finds an instance by its own name, its table's or its change table's, ignoring letter case. */
    static ChangeTable find(JdbcQueries database, SourceConnection connection) throws SQLException {
        List<String> all = instances(database, connection);
        String typed = connection.feed();
        String plain = typed.replaceAll("[\\[\\]]", "");
        String ofChangeTable = plain.replaceFirst("(?i)^(?:cdc\\.)?(.*)_CT$", "$1");
        String databaseName = connection.setting(SqlCdcSourceKind.DATABASE);
        String choices = all.stream().sorted().limit(20).collect(joining(", "));
        return Stream.of(typed, plain, plain.replace('.', '_'), ofChangeTable, "dbo_" + plain)
                .flatMap(name -> Stream.concat(
                        all.stream().filter(name::equals), all.stream().filter(name::equalsIgnoreCase)))
                .findFirst()
                .map(instance -> new ChangeTable(database, connection, instance))
                .orElseThrow(() -> INSTANCE_ERROR.exception(typed, databaseName, all.size(), choices));
    }

    private String from() {
        return " FROM " + nameOf(instance) + " c";
    }

    Source.FeedInfo describe() throws SQLException {
        List<String> ids = database.list(
                "SELECT object_id, create_date FROM cdc.change_tables WHERE capture_instance = ?",
                row -> instance + "/" + row.getInt(1) + "/" + row.getObject(2, LocalDateTime.class),
                instance);
        List<SourceColumn> columns = database.query(
                "SELECT c.*" + from() + " WHERE 1 = 0", rows -> new ChangeTableRowMapper(rows, 0).columns());
        String keySql =
                "SELECT i.column_name FROM cdc.index_columns i JOIN cdc.change_tables t ON t.object_id = i.object_id"
                        + " WHERE t.capture_instance = ? ORDER BY i.index_ordinal";
        List<String> key = database.list(keySql, row -> row.getString(1), instance);
        return new Source.FeedInfo(instance, String.join(",", ids), columns, key);
    }

    /** The oldest available LSN. Cleanup advances it before deleting any row. */
    Lsn oldest() throws SQLException {
        Lsn oldest = database.lsn("SELECT sys.fn_cdc_get_min_lsn(?)", instance);
        if (oldest.equals(Lsn.ZERO)) {
            throw NO_START_ERROR.exception(instance);
        }
        return oldest;
    }

    /** The LSN just after the last captured transaction of any table. */
    Lsn end() throws SQLException {
        return database.lsn("SELECT sys.fn_cdc_get_max_lsn()").next();
    }

    /** The first transaction that ended at a time or later, or zero. */
    Lsn firstFrom(Instant time) throws SQLException {
        return database.lsn(
                "SELECT sys.fn_cdc_map_time_to_lsn('smallest greater than or equal', CAST(? AS datetime))",
                LocalDateTime.ofInstant(time, zone()));
    }

    /** The server records its own local time, without a zone. */
    private ZoneOffset zone() throws SQLException {
        JdbcQueries.Reader<OffsetDateTime> time = row -> row.getObject(1, OffsetDateTime.class);
        return database.list("SELECT SYSDATETIMEOFFSET()", time).get(0).getOffset();
    }

    long count(Lsn from, int most) throws SQLException {
        String sql = "SELECT COUNT(*) FROM (SELECT TOP " + most + " 1 AS one" + from()
                + " WHERE c.__$start_lsn >= ?) counted";
        return database.list(sql, row -> row.getLong(1), from).get(0);
    }

    /** Returns a batch's end: before the transaction that would exceed the limit, unless that is the first one. */
    Lsn batchEnd(Lsn from, Lsn end, long limit) throws SQLException {
        String row = "SELECT c.__$start_lsn" + from() + RANGE
                + " ORDER BY c.__$start_lsn OFFSET ? ROWS FETCH NEXT 1 ROWS ONLY";
        Lsn over = database.lsn(row, from, end, limit);
        if (over.equals(Lsn.ZERO)) {
            return end;
        }
        return over.equals(database.lsn(row, from, end, 0L)) ? over.next() : over;
    }

    void read(Lsn from, Lsn until, Consumer<SourceEvent> out, Cancellation cancellation) throws SQLException {
        ZoneOffset zone = zone();
        String sql = "SELECT m.tran_end_time, c.*" + from()
                + " LEFT JOIN cdc.lsn_time_mapping m ON m.start_lsn = c.__$start_lsn" + RANGE
                + " ORDER BY c.__$start_lsn, c.__$command_id, c.__$seqval, c.__$operation";
        database.query(sql, rows -> new ChangeTableRowMapper(rows, 1).emit(zone, out, cancellation), from, until);
    }
}
