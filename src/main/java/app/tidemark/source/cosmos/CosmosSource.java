package app.tidemark.source.cosmos;

import static java.util.Objects.requireNonNull;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCategory;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.source.ReconnectingClient;
import app.tidemark.source.Source;
import app.tidemark.source.SourceError;
import app.tidemark.source.SourceJson;
import app.tidemark.source.pull.PullTable;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceConnection;
import com.azure.cosmos.ConsistencyLevel;
import com.azure.cosmos.CosmosAsyncClient;
import com.azure.cosmos.CosmosAsyncContainer;
import com.azure.cosmos.CosmosClientBuilder;
import com.azure.cosmos.CosmosException;
import com.azure.cosmos.models.CosmosChangeFeedRequestOptions;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.azure.cosmos.models.FeedRange;
import com.azure.cosmos.models.FeedResponse;
import com.azure.cosmos.models.ModelBridgeInternal;
import com.fasterxml.jackson.databind.JsonNode;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Reads a container's change feed. The SDK follows partition splits and waits out throttling. */
final class CosmosSource implements Source {
    private static final ErrorCode CONTAINER_ERROR = new ErrorCode("cosmos.problem.container", ErrorCategory.USER);
    private static final ErrorCode MODE_ERROR = new ErrorCode("cosmos.problem.mode", ErrorCategory.USER);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int MAX_PAGE = 1_000;
    private static final int BAD_REQUEST = 400;

    private final SourceConnection connection;
    private final boolean allVersions;
    private final ReconnectingClient<CosmosAsyncClient> client;
    private volatile Drained drained = new Drained("", 0);

    /**
     * A position in the change feed.
     *
     * @param continuation the SDK's token, or "" before the first page
     * @param since the time at which the tail started, or "" for the beginning
     * @param lsn the LSN of the last item, for display
     */
    private record Token(String continuation, String since, String lsn) {}

    /** The position at which a pull last reached the end of the feed, and when that pull began. */
    private record Drained(String position, long nanos) {}

    CosmosSource(SourceConnection connection, String key) {
        this.connection = connection;
        allVersions = CosmosSourceKind.hasAllVersions(connection);
        Callable<CosmosAsyncClient> connect = () -> new CosmosClientBuilder()
                .endpoint(connection.server())
                .key(key)
                // With these two, the endpoint is the only address that is contacted.
                .gatewayMode()
                .endpointDiscoveryEnabled(false)
                // Every account allows it, and a continuation keeps the feed in order whatever the level.
                .consistencyLevel(ConsistencyLevel.EVENTUAL)
                .buildAsyncClient();
        client = new ReconnectingClient<>(TIMEOUT, connect, CosmosAsyncClient::close, this::toError);
    }

    private TidemarkException toError(Throwable failure) {
        if (SourceError.hasCause(failure, NotSslRecordException.class)) {
            return SourceError.of(ErrorCode.SOURCE_CERTIFICATE, connection);
        }
        // The SDK also gives network failures an HTTP status, which is ignored here.
        boolean network = Stream.of(SSLException.class, SocketException.class, UnknownHostException.class)
                .anyMatch(type -> SourceError.hasCause(failure, type));
        return switch (network ? 0 : status(failure)) {
            case 401 -> SourceError.of(ErrorCode.SOURCE_CREDENTIALS, connection);
            case 403 -> SourceError.of(ErrorCode.SOURCE_DENIED, connection);
            case 404 -> CONTAINER_ERROR.exception(connection.feed(), connection.server());
            case 408, 410, 429, 449, 500, 503 -> SourceError.of(ErrorCode.SOURCE_BUSY, connection);
            default -> SourceError.classify(connection, failure);
        };
    }

    private static int status(Throwable failure) {
        CosmosException cosmos = ExceptionUtils.throwableOfType(failure, CosmosException.class);
        return cosmos == null ? 0 : cosmos.getStatusCode();
    }

    private <T> T call(Cancellation cancellation, FailableFunction<CosmosAsyncContainer, T, Exception> call) {
        String database = CosmosSourceKind.databaseOf(connection);
        String container = CosmosSourceKind.containerOf(connection);
        return client.call(
                cancellation,
                account -> call.apply(account.getDatabase(database).getContainer(container)));
    }

    @Override
    public List<String> feeds(Cancellation cancellation) {
        return client.call(
                cancellation,
                account -> requireNonNull(account.readAllDatabases()
                        .concatMap(database -> account.getDatabase(database.getId())
                                .readAllContainers()
                                .map(container -> database.getId() + "/" + container.getId()))
                        .collectList()
                        .block()));
    }

    private CosmosContainerProperties properties(Cancellation cancellation) {
        return call(
                cancellation,
                container -> requireNonNull(container.read().block()).getProperties());
    }

    @Override
    public FeedInfo describe(Cancellation cancellation) {
        // The id includes the mode, because a token of one mode is not valid in the other.
        String id = properties(cancellation).getResourceId() + (allVersions ? "/all" : "");
        return new FeedInfo(connection.feed(), id, CosmosEventMapper.COLUMNS, CosmosEventMapper.KEY);
    }

    private FeedResponse<JsonNode> page(
            CosmosChangeFeedRequestOptions from, long maxEvents, Cancellation cancellation) {
        int size = (int) Math.min(maxEvents, MAX_PAGE);
        return call(
                cancellation,
                container -> requireNonNull(container
                        .queryChangeFeed(from.setMaxItemCount(size), JsonNode.class)
                        .byPage(size)
                        .blockFirst()));
    }

    private static CosmosChangeFeedRequestOptions requestOptions(Token token) {
        if (!token.continuation().isEmpty()) {
            return CosmosChangeFeedRequestOptions.createForProcessingFromContinuation(token.continuation());
        }
        return token.since().isEmpty()
                ? CosmosChangeFeedRequestOptions.createForProcessingFromBeginning(FeedRange.forFullRange())
                : CosmosChangeFeedRequestOptions.createForProcessingFromPointInTime(
                        Instant.parse(token.since()), FeedRange.forFullRange());
    }

    @Override
    public String locate(VersionSpec start, Cancellation cancellation) {
        if (!(start instanceof VersionSpec.Latest)) {
            return SourceJson.write(new Token(
                    "", start instanceof VersionSpec.Time time ? time.start().toString() : "", ""));
        }
        // For each partition, "now" is the time of the first request to it. This request fixes it for all of them.
        CosmosChangeFeedRequestOptions now =
                CosmosChangeFeedRequestOptions.createForProcessingFromNow(FeedRange.forFullRange());
        try {
            String since = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
            FeedResponse<JsonNode> first = page(allVersions ? now.allVersionsAndDeletes() : now, 1, cancellation);
            return SourceJson.write(new Token(first.getContinuationToken(), since, ""));
        } catch (TidemarkException problem) {
            throw allVersions && status(problem) == BAD_REQUEST
                    ? MODE_ERROR.exception(connection.server()).causedBy(problem)
                    : problem;
        }
    }

    /** In all-versions mode an expired token causes a bad request, and reading can then only restart from now. */
    @Override
    public ResumePoint resumePoint(String position, Cancellation cancellation) {
        try {
            if (allVersions) {
                page(requestOptions(SourceJson.read(position, Token.class)), 1, cancellation);
            }
            return new ResumePoint(position, Optional.empty());
        } catch (TidemarkException problem) {
            if (status(problem) != BAD_REQUEST) {
                throw problem;
            }
            RetentionGap lost = new RetentionGap(Text.of("cosmos.expired", label(position)));
            return new ResumePoint(locate(VersionSpec.LATEST, cancellation), Optional.of(lost));
        }
    }

    /** The feed does not report its end, so the end is the position at which a later pull finds nothing more. */
    @Override
    public Predicate<String> caughtUpTest(Cancellation cancellation) {
        long asked = System.nanoTime();
        return position -> {
            Drained last = drained;
            return last.position().equals(position) && last.nanos() - asked > 0;
        };
    }

    @Override
    public Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation) {
        CosmosEventMapper events = new CosmosEventMapper(
                properties(cancellation).getPartitionKeyDefinition().getPaths(), allVersions);
        PullTable.EventFetcher fetcher = (from, maxEvents, out) ->
                pull(from, maxEvents, item -> events.of(item).forEach(out), cancellation);
        return PullTable.stream(spark, CosmosSourceKind.LIMIT, limit, position, fetcher);
    }

    private String pull(String from, long limit, Consumer<JsonNode> out, Cancellation cancellation) {
        long began = System.nanoTime();
        Token at = SourceJson.read(from, Token.class);
        long taken = 0;
        while (taken < limit) {
            FeedResponse<JsonNode> page;
            try {
                page = page(requestOptions(at), limit - taken, cancellation);
            } catch (TidemarkException problem) {
                // Return the pages so far as a batch. Under heavy throttling, a large one might never complete.
                if (taken == 0 || !problem.isOutage()) {
                    throw problem;
                }
                break;
            }
            String lsn = at.lsn();
            for (JsonNode item : page.getResults()) {
                out.accept(item);
                lsn = item.at(allVersions ? "/metadata/lsn" : "/_lsn").asText();
                taken++;
            }
            at = new Token(page.getContinuationToken(), at.since(), lsn);
            // An empty page is not the end. The end is a 304 from every partition, which only this SDK call reports.
            if (ModelBridgeInternal.noChanges(page)) {
                drained = new Drained(SourceJson.write(at), began);
                break;
            }
        }
        return SourceJson.write(at);
    }

    @Override
    public String label(String position) {
        Token token = SourceJson.read(position, Token.class);
        return token.lsn().isEmpty() && !token.since().isEmpty()
                ? token.since()
                : "_lsn " + (token.lsn().isEmpty() ? "0" : token.lsn());
    }

    @Override
    public void close() {
        client.close();
    }
}
