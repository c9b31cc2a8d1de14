package app.tidemark.source.eventhubs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import app.tidemark.engine.Jars;
import app.tidemark.model.Cancellation;
import app.tidemark.model.Expired;
import app.tidemark.model.Position;
import app.tidemark.model.Problem;
import app.tidemark.model.SourceConnection;
import app.tidemark.model.Text;
import app.tidemark.source.Fault;
import app.tidemark.source.Held;
import app.tidemark.source.Json;
import app.tidemark.source.Source;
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
import org.apache.kafka.clients.admin.ListOffsetsOptions;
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
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int CONNECT_MILLIS = 5_000;
    private static final int PARTITIONS_IN_LABEL = 8;

    private final SourceConnection connection;
    private final KafkaSettings settings;
    private final String secret;
    private final Held<Admin> admin;

    KafkaSource(SourceConnection connection, String secret) {
        this.connection = connection;
        this.secret = secret;
        settings = new KafkaSettings(connection);
        Function<Throwable, Problem> toError = e -> knownError(e).orElseGet(() -> Fault.other(connection, e));
        admin = new Held<>(this::connect, client -> client.close(Duration.ZERO), toError);
    }

    /** Checks the ports first, since Kafka's client retries a closed port until it times out and gives no reason. */
    private Admin connect() {
        if (Stream.of(connection.server().split(",")).noneMatch(KafkaSource::isReachable)) {
            throw Fault.UNREACHABLE.of(connection);
        }
        return Admin.create(Map.<String, Object>copyOf(settings.with(secret)));
    }

    private static boolean isReachable(String server) {
        int colon = server.lastIndexOf(':');
        try (Socket socket = new Socket()) {
            socket.connect(
                    new InetSocketAddress(server.substring(0, colon), Integer.parseInt(server.substring(colon + 1))),
                    CONNECT_MILLIS);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public Optional<Problem> explain(Throwable failure) {
        return knownError(failure).map(problem -> problem.causedBy(failure));
    }

    private Optional<Problem> knownError(Throwable failure) {
        if (Fault.is(failure, UnknownTopicOrPartitionException.class)
                || Fault.is(failure, InvalidTopicException.class)) {
            String key = settings.isHub() ? "eventhubs.problem.hub" : "eventhubs.problem.topic";
            return Optional.of(Problem.of(key, connection.feed(), connection.server()));
        }
        if (Fault.is(failure, AuthenticationException.class)) {
            return Optional.of(
                    Fault.is(failure, SslAuthenticationException.class)
                            ? Fault.CERTIFICATE.of(connection)
                            : settings.isHub()
                                    ? Problem.of("eventhubs.problem.refused", connection.name(), connection.server())
                                    : Fault.CREDENTIALS.of(connection));
        }
        if (Fault.is(failure, AuthorizationException.class)) {
            return Optional.of(Fault.DENIED.of(connection));
        }
        return Fault.is(failure, RetriableException.class)
                ? Optional.of(Fault.SILENT.of(connection))
                : Optional.empty();
    }

    @Override
    public List<String> feeds(Cancellation cancellation) {
        return admin.ask(
                TIMEOUT,
                cancellation,
                client -> List.copyOf(client.listTopics().names().get()));
    }

    private TopicDescription topic(Admin client) throws ExecutionException, InterruptedException {
        return requireNonNull(client.describeTopics(List.of(connection.feed()))
                .allTopicNames()
                .get()
                .get(connection.feed()));
    }

    @Override
    public Outline describe(Cancellation cancellation) {
        Uuid id = admin.ask(TIMEOUT, cancellation, this::topic).topicId();
        // Event Hubs and older brokers give a topic no id.
        String feedId =
                id == null || id.equals(Uuid.ZERO_UUID) ? connection.server() + "/" + connection.feed() : id.toString();
        return new Outline(connection.feed(), feedId, KafkaEvents.COLUMNS, List.of(KafkaEvents.KEY.name()));
    }

    private SortedMap<Integer, Long> offsets(OffsetSpec which, Cancellation cancellation) {
        return admin.ask(TIMEOUT, cancellation, client -> {
            SortedMap<Integer, Long> offsets = new TreeMap<>();
            Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
            topic(client)
                    .partitions()
                    .forEach(each -> wanted.put(new TopicPartition(connection.feed(), each.partition()), which));
            IsolationLevel level = settings.isHub() ? IsolationLevel.READ_UNCOMMITTED : IsolationLevel.READ_COMMITTED;
            client.listOffsets(wanted, new ListOffsetsOptions(level))
                    .all()
                    .get()
                    .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
            return offsets;
        });
    }

    @Override
    public String locate(Position start, Cancellation cancellation) {
        SortedMap<Integer, Long> at =
                offsets(start instanceof Position.Earliest ? OffsetSpec.earliest() : OffsetSpec.latest(), cancellation);
        if (start instanceof Position.Time time) {
            // A partition with no event at or after the time starts at the end offset that was read above.
            offsets(OffsetSpec.forTimestamp(Math.max(0, time.start().toEpochMilli())), cancellation)
                    .forEach((partition, offset) ->
                            at.put(partition, offset < 0 ? at.getOrDefault(partition, 0L) : offset));
        }
        return position(at);
    }

    @Override
    public Onward check(String position, Cancellation cancellation) {
        SortedMap<Integer, Long> at = parse(position);
        SortedMap<Integer, Long> ends = offsets(OffsetSpec.latest(), cancellation);
        if (at.entrySet().stream().anyMatch(next -> next.getValue() > ends.getOrDefault(next.getKey(), -1L))) {
            throw Fault.REPLACED.of(connection);
        }
        List<String> lost = new ArrayList<>();
        offsets(OffsetSpec.earliest(), cancellation).forEach((partition, oldest) -> {
            long next = at.getOrDefault(partition, 0L);
            if (oldest > next) {
                lost.add(Text.of("eventhubs.expired", Long.toString(next), Long.toString(oldest - 1), partition));
            }
            at.put(partition, Math.max(next, oldest));
        });
        return new Onward(
                position(at), lost.isEmpty() ? Optional.empty() : Optional.of(new Expired(String.join(", ", lost))));
    }

    @Override
    public OptionalLong waiting(String position, Cancellation cancellation) {
        return OptionalLong.of(countBetween(position, offsets(OffsetSpec.latest(), cancellation)));
    }

    private static long countBetween(String position, Map<Integer, Long> ends) {
        Map<Integer, Long> at = parse(position);
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - at.getOrDefault(end.getKey(), 0L)))
                .sum();
    }

    @Override
    public Predicate<String> horizon(Cancellation cancellation) {
        Map<Integer, Long> ends = offsets(OffsetSpec.latest(), cancellation);
        return position -> countBetween(position, ends) == 0;
    }

    @Override
    public Dataset<String> stream(SparkSession spark, String position, int limit, Cancellation cancellation) {
        Jars.ship(spark, "spark-sql-kafka", "spark-token-provider-kafka", "kafka-clients");
        DataStreamReader reader = spark.readStream()
                .format("kafka")
                .option("subscribe", connection.feed())
                .option("startingOffsets", position)
                .option(EventHubs.LIMIT, limit)
                .option("failOnDataLoss", true)

                // The default is Spark's network timeout, which Tidemark sets to years in local mode.
                .option("kafkaConsumer.pollTimeoutMs", Duration.ofMinutes(2).toMillis());
        settings.with(secret).forEach((name, value) -> reader.option("kafka." + name, value));
        return reader.load()
                .selectExpr(KafkaEvents.SELECT.toArray(String[]::new))
                .map(new KafkaEvents(), Encoders.STRING());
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
        return Json.write(Map.of(connection.feed(), offsets));
    }

    private static SortedMap<Integer, Long> parse(String position) {
        SortedMap<Integer, Long> offsets = new TreeMap<>();
        Json.read(position, JsonNode.class)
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
