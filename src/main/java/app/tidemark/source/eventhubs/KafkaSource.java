package app.tidemark.source.eventhubs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExecutorJars;
import app.tidemark.error.ErrorCategory;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.VersionSpec;
import app.tidemark.source.ReconnectingClient;
import app.tidemark.source.Source;
import app.tidemark.source.SourceError;
import app.tidemark.source.SourceJson;
import app.tidemark.tail.RetentionGap;
import app.tidemark.tail.SourceConnection;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamReader;

/** Reads a Kafka topic. A position is Spark's own offset: the next offset to read in each partition. */
final class KafkaSource implements Source {
    private static final ErrorCode HUB_ERROR = new ErrorCode("eventhubs.problem.hub", ErrorCategory.USER);
    private static final ErrorCode REFUSED_ERROR = new ErrorCode("eventhubs.problem.refused", ErrorCategory.USER);
    private static final ErrorCode TOPIC_ERROR = new ErrorCode("eventhubs.problem.topic", ErrorCategory.USER);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int CONNECT_MILLIS = 5_000;
    private static final int PARTITIONS_IN_LABEL = 8;

    private final SourceConnection connection;
    private final KafkaSettings settings;
    private final String secret;
    private final ReconnectingClient<Admin> admin;

    KafkaSource(SourceConnection connection, String secret) {
        this.connection = connection;
        this.secret = secret;
        settings = new KafkaSettings(connection);
        Function<Throwable, TidemarkException> toError =
                e -> knownError(e).orElseGet(() -> SourceError.classify(connection, e));
        admin = new ReconnectingClient<>(TIMEOUT, this::connect, client -> client.close(Duration.ZERO), toError);
    }

    /** Checks the ports first, since Kafka's client retries a closed port until it times out and gives no reason. */
    private Admin connect() {
        if (Stream.of(connection.server().split(",")).noneMatch(KafkaSource::isReachable)) {
            throw SourceError.of(ErrorCode.SOURCE_UNREACHABLE, connection);
        }
        return Admin.create(Map.<String, Object>copyOf(settings.withSecret(secret)));
    }

    private static boolean isReachable(String server) {
        int colon = server.lastIndexOf(':');
        try (Socket socket = new Socket()) {
            int port = Integer.parseInt(server.substring(colon + 1));
            socket.connect(new InetSocketAddress(server.substring(0, colon), port), CONNECT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public Optional<TidemarkException> explain(Throwable failure) {
        return knownError(failure).map(problem -> problem.causedBy(failure));
    }

    private Optional<TidemarkException> knownError(Throwable failure) {
        if (SourceError.hasCause(failure, UnknownTopicOrPartitionException.class)
                || SourceError.hasCause(failure, InvalidTopicException.class)) {
            ErrorCode code = settings.isHub() ? HUB_ERROR : TOPIC_ERROR;
            return Optional.of(code.exception(connection.feed(), connection.server()));
        }
        if (SourceError.hasCause(failure, SslAuthenticationException.class)) {
            return Optional.of(SourceError.of(ErrorCode.SOURCE_CERTIFICATE, connection));
        }
        if (SourceError.hasCause(failure, AuthenticationException.class)) {
            return Optional.of(
                    settings.isHub()
                            ? REFUSED_ERROR.exception(connection.name(), connection.server())
                            : SourceError.of(ErrorCode.SOURCE_CREDENTIALS, connection));
        }
        if (SourceError.hasCause(failure, AuthorizationException.class)) {
            return Optional.of(SourceError.of(ErrorCode.SOURCE_DENIED, connection));
        }
        return SourceError.hasCause(failure, RetriableException.class)
                ? Optional.of(SourceError.of(ErrorCode.SOURCE_BAD_RESPONSE, connection))
                : Optional.empty();
    }

    @Override
    public List<String> feeds(Cancellation cancellation) {
        return admin.call(
                cancellation, client -> List.copyOf(client.listTopics().names().get()));
    }

    private TopicDescription topic(Admin client) throws ExecutionException, InterruptedException {
        DescribeTopicsResult topics = client.describeTopics(List.of(connection.feed()));
        return requireNonNull(topics.allTopicNames().get().get(connection.feed()));
    }

    @Override
    public FeedInfo describe(Cancellation cancellation) {
        Uuid id = admin.call(cancellation, this::topic).topicId();
        // Event Hubs and older brokers give a topic no id.
        String feedId =
                id == null || id.equals(Uuid.ZERO_UUID) ? connection.server() + "/" + connection.feed() : id.toString();
        return new FeedInfo(connection.feed(), feedId, KafkaEventMapper.COLUMNS, List.of(KafkaEventMapper.KEY.name()));
    }

    private SortedMap<Integer, Long> offsets(OffsetSpec which, Cancellation cancellation) {
        return admin.call(cancellation, client -> {
            SortedMap<Integer, Long> offsets = new TreeMap<>();
            Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
            topic(client)
                    .partitions()
                    .forEach(each -> wanted.put(new TopicPartition(connection.feed(), each.partition()), which));
            IsolationLevel level = settings.isHub() ? IsolationLevel.READ_UNCOMMITTED : IsolationLevel.READ_COMMITTED;
            ListOffsetsResult listed = client.listOffsets(wanted, new ListOffsetsOptions(level));
            listed.all().get().forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
            return offsets;
        });
    }

    @Override
    public String locate(VersionSpec start, Cancellation cancellation) {
        SortedMap<Integer, Long> at = offsets(
                start instanceof VersionSpec.Earliest ? OffsetSpec.earliest() : OffsetSpec.latest(), cancellation);
        if (start instanceof VersionSpec.Time time) {
            // A partition with no event at or after the time starts at the end offset that was read above.
            offsets(OffsetSpec.forTimestamp(Math.max(0, time.start().toEpochMilli())), cancellation)
                    .forEach((partition, offset) ->
                            at.put(partition, offset < 0 ? at.getOrDefault(partition, 0L) : offset));
        }
        return position(at);
    }

    @Override
    public ResumePoint resumePoint(String position, Cancellation cancellation) {
        SortedMap<Integer, Long> at = parse(position);
        SortedMap<Integer, Long> ends = offsets(OffsetSpec.latest(), cancellation);
        if (at.entrySet().stream().anyMatch(next -> next.getValue() > ends.getOrDefault(next.getKey(), -1L))) {
            throw SourceError.of(ErrorCode.SOURCE_REPLACED, connection);
        }
        List<String> lost = new ArrayList<>();
        offsets(OffsetSpec.earliest(), cancellation).forEach((partition, oldest) -> {
            long next = at.getOrDefault(partition, 0L);
            if (oldest > next) {
                lost.add(Text.of("eventhubs.expired", Long.toString(next), Long.toString(oldest - 1), partition));
            }
            at.put(partition, Math.max(next, oldest));
        });
        return new ResumePoint(
                position(at),
                lost.isEmpty() ? Optional.empty() : Optional.of(new RetentionGap(String.join(", ", lost))));
    }

    @Override
    public OptionalLong countAfter(String position, Cancellation cancellation) {
        return OptionalLong.of(countBetween(position, offsets(OffsetSpec.latest(), cancellation)));
    }

    private static long countBetween(String position, Map<Integer, Long> ends) {
        Map<Integer, Long> at = parse(position);
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - at.getOrDefault(end.getKey(), 0L)))
                .sum();
    }

    @Override
    public Predicate<String> caughtUpTest(Cancellation cancellation) {
        Map<Integer, Long> ends = offsets(OffsetSpec.latest(), cancellation);
        return position -> countBetween(position, ends) == 0;
    }

    @Override
    public Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation) {
        ExecutorJars.ship(spark, "spark-sql-kafka", "spark-token-provider-kafka", "kafka-clients");
        DataStreamReader reader = spark.readStream()
                .format("kafka")
                .option("subscribe", connection.feed())
                .option("startingOffsets", position)
                .option(EventHubsSourceKind.LIMIT, limit)
                .option("failOnDataLoss", true)

                // The default is Spark's network timeout, which Tidemark sets to years in local mode.
                .option("kafkaConsumer.pollTimeoutMs", Duration.ofMinutes(2).toMillis());
        settings.withSecret(secret).forEach((name, value) -> reader.option("kafka." + name, value));
        return reader.load()
                .selectExpr(KafkaEventMapper.SELECT.toArray(String[]::new))
                .map(new KafkaEventMapper(), Encoders.STRING());
    }

    @Override
    public String label(String position) {
        SortedMap<Integer, Long> at = parse(position);
        return at.entrySet().stream()
                        .limit(PARTITIONS_IN_LABEL)
                        .map(next -> next.getKey() + ":" + next.getValue())
                        .collect(joining(" "))
                + (at.size() > PARTITIONS_IN_LABEL ? " …" : "");
    }

    private String position(SortedMap<Integer, Long> offsets) {
        return SourceJson.write(Map.of(connection.feed(), offsets));
    }

    private static SortedMap<Integer, Long> parse(String position) {
        SortedMap<Integer, Long> offsets = new TreeMap<>();
        SourceJson.read(position, JsonNode.class)
                .forEach(topic -> topic.properties()
                        .forEach(next -> offsets.put(
                                Integer.valueOf(next.getKey()), next.getValue().asLong())));
        return offsets;
    }

    @Override
    public void close() {
        admin.close();
    }
}
