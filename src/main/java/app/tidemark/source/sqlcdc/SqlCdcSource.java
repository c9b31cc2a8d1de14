package app.tidemark.source.sqlcdc;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCategory;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.source.ReconnectingClient;
import app.tidemark.source.Source;
import app.tidemark.source.SourceError;
import app.tidemark.source.SourceEvent;
import app.tidemark.source.pull.PullTable;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceConnection;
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
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Reads a capture instance. A position is the first unread LSN, so a batch always ends with a whole transaction. */
final class SqlCdcSource implements Source {
    private static final ErrorCode DATABASE_ERROR = new ErrorCode("sqlcdc.problem.database", ErrorCategory.USER);
    private static final ErrorCode FIREWALL_ERROR = new ErrorCode("sqlcdc.problem.firewall", ErrorCategory.USER);
    private static final Duration TIMEOUT = Duration.ofSeconds(45);

    /** The driver's own timeout catches a server that stops sending. */
    private static final Duration BATCH_TIMEOUT = Duration.ofDays(1);

    private static final int CANNOT_OPEN = 4_060;

    /** A deadlock, and the errors that Microsoft's driver counts as transient. */
    private static final Set<Integer> TRANSIENT_CODES = Set.of(
            1_205, 4_221, 10_928, 10_929, 40_020, 40_143, 40_166, 40_197, 40_501, 40_540, 40_613, 42_108, 42_109,
            49_918, 49_919, 49_920);

    private final SourceConnection connection;
    private final ReconnectingClient<JdbcQueries> metadataClient;
    private final ReconnectingClient<JdbcQueries> batchClient;
    private volatile boolean connected;

    SqlCdcSource(SourceConnection connection, Callable<java.sql.Connection> connector) {
        this.connection = connection;
        Callable<JdbcQueries> connect = () -> {
            JdbcQueries database = new JdbcQueries(connector.call());
            connected = true;
            return database;
        };
        // Two connections, so that a long batch does not block metadata queries.
        metadataClient = new ReconnectingClient<>(TIMEOUT, connect, JdbcQueries::close, this::toError);
        batchClient = new ReconnectingClient<>(BATCH_TIMEOUT, connect, JdbcQueries::close, this::toError);
    }

    private TidemarkException toError(Throwable failure) {
        SQLException sql = ExceptionUtils.throwableOfType(failure, SQLException.class);
        if (sql == null) {
            return SourceError.classify(connection, failure);
        }
        // TLS errors have no code, but contain "SSL" in every language. One without a cause means no TLS on the server.
        if (sql.getErrorCode() == 0 && String.valueOf(sql.getMessage()).contains("SSL")) {
            boolean permanent = sql.getCause() == null || SourceError.hasCause(failure, CertificateException.class);
            return SourceError.of(permanent ? ErrorCode.SOURCE_CERTIFICATE : ErrorCode.SOURCE_BAD_RESPONSE, connection);
        }
        // A database that is recovering gives the same error as one that doesn't exist.
        if (TRANSIENT_CODES.contains(sql.getErrorCode()) || (connected && sql.getErrorCode() == CANNOT_OPEN)) {
            return SourceError.of(ErrorCode.SOURCE_BUSY, connection);
        }
        String state = String.valueOf(sql.getSQLState());
        return switch (sql.getErrorCode()) {
            case 18_452, 18_456, 18_470, 18_486, 18_487, 18_488 ->
                SourceError.of(ErrorCode.SOURCE_CREDENTIALS, connection);
            case 916, CANNOT_OPEN ->
                DATABASE_ERROR.exception(connection.setting(SqlCdcSourceKind.DATABASE), connection.server());
            case 40_615, 47_073 -> FIREWALL_ERROR.exception(connection.server());
            case 229, 230 -> SourceError.of(ErrorCode.SOURCE_DENIED, connection);

            default ->
                state.startsWith("28")
                        ? SourceError.of(ErrorCode.SOURCE_CREDENTIALS, connection)
                        : state.startsWith("08") || sql instanceof SQLNonTransientConnectionException
                                ? SourceError.of(ErrorCode.SOURCE_UNREACHABLE, connection)
                                : SourceError.classify(connection, failure);
        };
    }

    private <T> T call(Cancellation cancellation, FailableFunction<ChangeTable, T, Exception> call) {
        return metadataClient.call(cancellation, database -> call.apply(ChangeTable.find(database, connection)));
    }

    @Override
    public List<String> feeds(Cancellation cancellation) {
        return metadataClient.call(cancellation, database -> ChangeTable.instances(database, connection));
    }

    @Override
    public FeedInfo describe(Cancellation cancellation) {
        return call(cancellation, ChangeTable::describe);
    }

    @Override
    public String locate(VersionSpec start, Cancellation cancellation) {
        return call(cancellation, table -> {
            Lsn end = table.end();
            Lsn first = start instanceof VersionSpec.Time time ? table.firstFrom(time.start()) : Lsn.ZERO;
            Lsn wanted = start instanceof VersionSpec.Earliest || !first.equals(Lsn.ZERO) ? first : end;
            return wanted.atLeast(table.oldest()).position();
        });
    }

    @Override
    public ResumePoint resumePoint(String position, Cancellation cancellation) {
        Lsn next = Lsn.parse(position);
        return call(cancellation, table -> {
            // A database that was restored to an earlier time will use the same numbers for other changes.
            Lsn oldest = table.oldest();
            if (table.end().atLeast(oldest).isBefore(next)) {
                throw SourceError.of(ErrorCode.SOURCE_REPLACED, connection);
            }
            return new ResumePoint(next.atLeast(oldest).position(), retentionGap(next, oldest));
        });
    }

    private static Optional<RetentionGap> retentionGap(Lsn next, Lsn oldest) {
        return next.isBefore(oldest)
                ? Optional.of(new RetentionGap(Text.of("sqlcdc.expired", next, oldest)))
                : Optional.empty();
    }

    @Override
    public OptionalLong countAfter(String position, Cancellation cancellation) {
        return OptionalLong.of(call(cancellation, table -> table.count(Lsn.parse(position), MAX_COUNT)));
    }

    @Override
    public Predicate<String> caughtUpTest(Cancellation cancellation) {
        Lsn end = call(cancellation, ChangeTable::end);
        return position -> !Lsn.parse(position).isBefore(end);
    }

    @Override
    public Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation) {
        String instance = call(cancellation, ChangeTable::instance);
        PullTable.EventFetcher fetcher = (from, maxEvents, out) -> batchClient.call(cancellation, database -> {
            ChangeTable table = new ChangeTable(database, connection, instance);
            return pull(table, Lsn.parse(from), maxEvents, out, cancellation).position();
        });
        return PullTable.stream(spark, SqlCdcSourceKind.LIMIT, limit, position, fetcher);
    }

    /** The position follows the database's LSN even if this table has no rows, or cleanup would look like a gap. */
    private static Lsn pull(
            ChangeTable table, Lsn from, long limit, Consumer<SourceEvent> out, Cancellation cancellation)
            throws SQLException {
        Lsn end = table.end();
        if (!from.isBefore(end)) {
            return from;
        }
        Lsn until = table.batchEnd(from, end, limit);
        table.read(from, until, out, cancellation);
        // Cleanup removes rows silently. The oldest LSN only rises, so one check after the read is enough.
        retentionGap(from, table.oldest()).ifPresent(gap -> {
            throw ErrorCode.TAIL_GAP.exception(gap.what(), gap.reason());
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
