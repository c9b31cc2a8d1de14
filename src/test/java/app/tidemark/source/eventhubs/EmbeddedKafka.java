package app.tidemark.source.eventhubs;

import static app.tidemark.testing.Polling.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TcpProxy;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.Tls;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this process. One port signs in as Event Hubs does, over TLS, and another is open. */
public final class EmbeddedKafka implements AutoCloseable {
    static final String ODD_PASSWORD = " a\"b\\c;d ";

    private final int openPort = ServerProcess.freePort();
    private final TcpProxy relay;
    private final KafkaRaftServer server;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;

    public EmbeddedKafka() throws IOException {
        Path folder = TestSpark.SCRATCH.newFolder("kafka");
        int securePort = ServerProcess.freePort();
        relay = new TcpProxy(securePort);
        Properties settings = new Properties();
        settings.load(new StringReader("""
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@HOST:%4$d
                controller.listener.names=CONTROLLER
                inter.broker.listener.name=OPEN
                listeners=OPEN://HOST:%1$d,HUB://HOST:%2$d,CONTROLLER://HOST:%4$d
                advertised.listeners=OPEN://HOST:%1$d,HUB://HOST:%3$d
                listener.security.protocol.map=OPEN:PLAINTEXT,HUB:SASL_SSL,CONTROLLER:PLAINTEXT
                sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
                listener.name.hub.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
                ssl.keystore.type=PKCS12
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                log.cleaner.enable=false
                """.replace("HOST", ServerProcess.HOST)
                .formatted(openPort, securePort, relay.port(), ServerProcess.freePort())));
        settings.putAll(Map.of(
                "log.dirs",
                folder.resolve("data").toString(),
                "ssl.keystore.location",
                Tls.KEYS.toString(),
                "ssl.keystore.password",
                Tls.PASSWORD,
                "listener.name.hub.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_$ConnectionString=\""
                        + connectionString() + "\";"));
        try (Writer out = Files.newBufferedWriter(folder.resolve("server.properties"))) {
            settings.store(out, null);
        }
        StorageTool.execute(
                new String[] {
                    "format",
                    "--cluster-id=" + Uuid.randomUuid(),
                    "--config",
                    folder.resolve("server.properties").toString()
                },
                new PrintStream(OutputStream.nullOutputStream()));
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
        admin = Admin.create(Map.of("bootstrap.servers", openAddress()));
        producer = producer(Map.of("bootstrap.servers", openAddress()));
    }

    static KafkaProducer<byte[], byte[]> producer(Map<String, String> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("enable.idempotence", settings.containsKey("transactional.id"));
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    public String connectionString() {
        return "Endpoint=sb://" + ServerProcess.HOST + ":" + relay.port()
                + "/;SharedAccessKeyName=listen;SharedAccessKey=c2VjcmV0+a2V5/Zm9yIHRlc3Rz=";
    }

    public String openAddress() {
        return ServerProcess.HOST + ":" + openPort;
    }

    TcpProxy relay() {
        return relay;
    }

    Admin admin() {
        return admin;
    }

    KafkaProducer<byte[], byte[]> producer() {
        return producer;
    }

    public String newTopic(int partitions) {
        String name = "hub-" + UUID.randomUUID();
        create(name, partitions);
        return name;
    }

    void create(String topic, int partitions) {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        eventually(() -> assertThat(admin.listTopics().names().get()).contains(topic));
    }

    /** @param key or null, as may be the body */
    public void send(String topic, int partition, String key, String body) throws Exception {
        producer.send(new ProducerRecord<>(
                        topic,
                        partition,
                        key == null ? null : key.getBytes(UTF_8),
                        body == null ? null : body.getBytes(UTF_8)))
                .get();
    }

    @Override
    public void close() throws IOException {
        producer.close();
        admin.close();
        relay.close();
        server.shutdown();
    }
}
