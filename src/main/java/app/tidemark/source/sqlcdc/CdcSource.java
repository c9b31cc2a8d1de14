package app.tidemark.source.sqlcdc;

import app.tidemark.model.Cancellation;
import app.tidemark.model.Expired;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.Text;
import app.tidemark.source.Event;
import app.tidemark.source.Fault;
import app.tidemark.source.Held;
import app.tidemark.source.Source;
import app.tidemark.source.pull.PullTable;
import app.tidemark.source.pull.Puller;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Reads a capture instance. A position is the first unread LSN, so a batch always ends with a whole transaction. */
final class CdcSource implements Source {
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    /** The driver's own timeout catches a server that stops sending. */
    private static final Duration BATCH_TIMEOUT = Duration.ofDays(1);

    private static final int CANNOT_OPEN = 4_060;

    /** A deadlock, and the errors that Microsoft's driver counts as transient. */
    private static final Set<Integer> TRANSIENT_CODES = Set.of(
            1_205, 4_221, 10_928, 10_929, 40_020, 40_143, 40_166, 40_197, 40_501, 40_540, 40_613, 42_108, 42_109,
            49_918, 49_919, 49_920);

    private final SourceConnection connection;
    private final Held<Database> metadataClient;
    private final Held<Database> batchClient;
    private volatile boolean connected;

    CdcSource(SourceConnection connection, Callable<java.sql.Connection> connector) {
        this.connection = connection;
        Callable<Database> connect = () -> {
            Database database = new Database(connector.call());
            connected = true;
            return database;
        };
        // Two connections, so that a long batch does not block metadata queries.
        metadataClient = new Held<>(connect, Database::close, this::toError);
        batchClient = new Held<>(connect, Database::close, this::toError);
    }

    private Problem toError(Throwable failure) {
        SQLException sql = ExceptionUtils.throwableOfType(failure, SQLException.class);
        if (sql == null) {
            return Fault.other(connection, failure);
        }
        // TLS errors have no code, but contain "SSL" in every language. One without a cause means no TLS on the server.
        if (sql.getErrorCode() == 0 && String.valueOf(sql.getMessage()).contains("SSL")) {
            boolean permanent = sql.getCause() == null || Fault.is(failure, CertificateException.class);
            return (permanent ? Fault.CERTIFICATE : Fault.SILENT).of(connection);
        }
        // A database that is recovering gives the same error as one that doesn't exist.
        if (TRANSIENT_CODES.contains(sql.getErrorCode()) || (connected && sql.getErrorCode() == CANNOT_OPEN)) {
            return Fault.BUSY.of(connection);
        }
        String state = String.valueOf(sql.getSQLState());
        return switch (sql.getErrorCode()) {
            case 18_452, 18_456, 18_470, 18_486, 18_487, 18_488 -> Fault.CREDENTIALS.of(connection);
            case 916, CANNOT_OPEN ->
                Problem.of("sqlcdc.problem.database", connection.setting(SqlCdc.DATABASE), connection.server());
            case 40_615, 47_073 -> Problem.of("sqlcdc.problem.firewall", connection.server());
            case 229, 230 -> Fault.DENIED.of(connection);

            default ->
                state.startsWith("28")
                        ? Fault.CREDENTIALS.of(connection)
                        : state.startsWith("08") || sql instanceof SQLNonTransientConnectionException
                                ? Fault.UNREACHABLE.of(connection)
                                : Fault.other(connection, failure);
        };
    }

    private <T> T call(Cancellation cancellation, Held.Use<ChangeTable, T> call) {
        return metadataClient.ask(TIMEOUT, cancellation, database -> call.of(ChangeTable.find(database, connection)));
    }

    @Override
    public List<String> feeds(Cancellation cancellation) {
        return metadataClient.ask(TIMEOUT, cancellation, database -> ChangeTable.instances(database, connection));
    }

    @Override
    public Outline describe(Cancellation cancellation) {
        return call(cancellation, ChangeTable::describe);
    }

    @Override
    public String locate(Position start, Cancellation cancellation) {
        return call(cancellation, table -> {
            Lsn end = table.end();
            Lsn first = start instanceof Position.Time time ? table.firstFrom(time.start()) : Lsn.ZERO;
            Lsn wanted = start instanceof Position.Earliest || !first.equals(Lsn.ZERO) ? first : end;
            return wanted.atLeast(table.oldest()).position();
        });
    }

    @Override
    public Onward check(String position, Cancellation cancellation) {
        Lsn next = Lsn.parse(position);
        return call(cancellation, table -> {
            // A database that was restored to an earlier time will use the same numbers for other changes.
            Lsn oldest = table.oldest();
            if (table.end().atLeast(oldest).isBefore(next)) {
                throw Fault.REPLACED.of(connection);
            }
            return new Onward(next.atLeast(oldest).position(), retentionGap(next, oldest));
        });
    }

    private static Optional<Expired> retentionGap(Lsn next, Lsn oldest) {
        return next.isBefore(oldest)
                ? Optional.of(new Expired(Text.of("sqlcdc.expired", next, oldest)))
                : Optional.empty();
    }

    @Override
    public OptionalLong waiting(String position, Cancellation cancellation) {
        return OptionalLong.of(call(cancellation, table -> table.count(Lsn.parse(position), MOST_COUNTED)));
    }

    @Override
    public Predicate<String> horizon(Cancellation cancellation) {
        Lsn end = call(cancellation, ChangeTable::end);
        return position -> !Lsn.parse(position).isBefore(end);
    }

    @Override
    public Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation) {
        String instance = call(cancellation, ChangeTable::instance);
        Puller puller = (from, maxEvents, out) -> batchClient.ask(BATCH_TIMEOUT, cancellation, database -> {
            ChangeTable table = new ChangeTable(database, connection, instance);
            return pull(table, Lsn.parse(from), maxEvents, out, cancellation).position();
        });
        return PullTable.stream(spark, SqlCdc.LIMIT, limit, position, puller);
    }

    /** The position follows the database's LSN even if this table has no rows, or cleanup would look like a gap. */
    private static Lsn pull(ChangeTable table, Lsn from, long limit, Consumer<Event> out, Cancellation cancellation)
            throws SQLException {
        Lsn end = table.end();
        if (!from.isBefore(end)) {
            return from;
        }
        Lsn until = table.cut(from, end, limit);
        table.read(from, until, out, cancellation);
        // Cleanup removes rows silently. The oldest LSN only rises, so one check after the read is enough.
        retentionGap(from, table.oldest()).ifPresent(gap -> {
            throw Problem.of("problem.tail.gap", gap.what(), gap.reason());
        });
        return until;
    }

    @Override
    public String label(String position) {
        return Lsn.parse(position).toString();
    }

    @Override
    public void close() {
        metadataClient.close();
        batchClient.close();
    }
}
