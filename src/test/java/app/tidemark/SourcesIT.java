package app.tidemark;

import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.settings.AppFolders;
import app.tidemark.source.cosmos.FakeCosmosGateway;
import app.tidemark.source.eventhubs.EmbeddedKafka;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.tail.SourceOffset;
import app.tidemark.testing.PackagedApp;
import app.tidemark.testing.ServerProcess;
import app.tidemark.testing.TestTable;
import app.tidemark.testing.Tls;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program, with its own runtime and libraries, on the other sources. */
@Tag("slow")
class SourcesIT {
    private static final int ITEMS = 24;

    @TempDir
    Path root;

    private PackagedApp jar() {
        return new PackagedApp(
                root.resolve("home"),
                Stream.concat(PackagedApp.QUICK.stream(), Tls.javaOptions().stream())
                        .toList());
    }

    @Test
    void anAuditLogOfCosmosHasEachItemOnceThoughItsTailIsKilledInMidBatch() throws Exception {
        TestTable audit = new TestTable(root.resolve("audit"));
        Path checkpoint = root.resolve("checkpoint");
        Map<String, String> secret =
                Map.of("TIDEMARK_SECRET", FakeCosmosGateway.KEY, "COSMOS_DISABLE_IMDS_ACCESS", "true");
        List<Object> tail = List.of(
                "tail",
                "cosmos",
                "--from",
                "earliest",
                "--checkpoint",
                checkpoint,
                "--append-to",
                audit.path(),
                "--until-caught-up",
                "--max-rows");
        try (FakeCosmosGateway gateway = new FakeCosmosGateway()) {
            jar().save("cosmos", gateway.typed().settings());
            IntStream.range(0, ITEMS)
                    .forEach(n -> gateway.container().upsert("{\"id\":\"" + n + "\",\"n\":" + n + "}"));
            ProcessBuilder command = jar().command(Stream.concat(tail.stream(), Stream.of(12, "--sub-batch", 4))
                    .toArray());
            command.environment().putAll(secret);
            Process first = command.redirectErrorStream(true)
                    .redirectOutput(root.resolve("out").toFile())
                    .start();
            try {
                eventually(
                        () -> assertThat(LocalFiles.namesIn(audit.logFolder())).contains("%020d.json".formatted(1)));
            } finally {
                first.destroyForcibly().onExit().join();
            }
            assertThat(TailCheckpoint.peek(new LocalPath(checkpoint), SourceOffset.class)
                            .orElseThrow()
                            .pending())
                    .isNotNull();
            // A second read would now lack this item's first version, and so cut other sub-batches.
            gateway.container().upsert("{\"id\":\"0\",\"n\":" + ITEMS + "}");

            PackagedApp.Result result = jar().runWith(
                            secret, Stream.concat(tail.stream(), Stream.of(7)).toArray());

            assertThat(result.status()).as(result.err()).isZero();
        }
        assertThat(audit.query("SELECT n FROM $T ORDER BY _commit_version").collectAsList())
                .extracting(row -> row.getLong(0))
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(0, ITEMS).boxed().toList());
    }

    @Test
    void eventHubsSignsInAndSqlServersDriverIsThere() throws Exception {
        jar().save(
                        "sqlcdc",
                        Map.of(
                                "server",
                                ServerProcess.HOST + ":" + ServerProcess.freePort(),
                                "database",
                                "shop",
                                "user",
                                "ann",
                                "feed",
                                "dbo_orders"));
        assertThat(jar().runWith(Map.of("TIDEMARK_SECRET", "password"), "tail", "sqlcdc")
                        .err())
                .contains("cannot be reached");
        try (EmbeddedKafka broker = new EmbeddedKafka()) {
            String topic = broker.newTopic(1);
            broker.send(topic, 0, "a", "{\"n\":1}");
            jar().save("eventhubs", Map.of("feed", topic));

            PackagedApp.Result result = jar().runWith(
                            Map.of("TIDEMARK_SECRET", broker.connectionString()),
                            "tail",
                            "eventhubs",
                            "--from",
                            "1h ago",
                            "--until-caught-up",
                            "--format",
                            "csv");

            assertThat(result.out().lines())
                    .as(result.err())
                    .hasSize(2)
                    .last()
                    .asString()
                    .startsWith("0,0,a,1,");
            assertThat(Files.readString(AppFolders.under(jar().home()).logFile()))
                    .doesNotContain("SharedAccessKey");
        }
    }
}
