package app.tidemark.source.sqlcdc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Runs queries on one JDBC connection, one at a time. Every value is passed as a parameter. */
record JdbcQueries(Connection jdbc) {
    private static final int FETCH_ROWS = 1_000;

    /** Reads a value from a result set. */
    interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    synchronized <T> T query(String sql, Reader<T> all, Object... parameters) throws SQLException {
        try (PreparedStatement statement = jdbc.prepareStatement(sql)) {
            statement.setFetchSize(FETCH_ROWS);
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i] instanceof Lsn lsn ? lsn.bytes() : parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                return all.read(rows);
            }
        }
    }

    <T> List<T> list(String sql, Reader<T> each, Object... parameters) throws SQLException {
        Reader<List<T>> reader = rows -> {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(each.read(rows));
            }
            return all;
        };
        return query(sql, reader, parameters);
    }

    /** Returns {@link Lsn#ZERO} if the query gives no row. */
    Lsn lsn(String sql, Object... parameters) throws SQLException {
        return query(sql, rows -> rows.next() ? Lsn.of(rows.getBytes(1)) : Lsn.ZERO, parameters);
    }

    void close() {
        try {
            jdbc.close();
        } catch (SQLException e) {
            LoggerFactory.getLogger(JdbcQueries.class).info("A connection was already broken: {}", e.getSQLState());
        }
    }
}
