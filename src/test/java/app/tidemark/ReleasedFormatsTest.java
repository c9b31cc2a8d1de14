package app.tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.store.RowStore;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Language;
import app.tidemark.settings.AppFolders;
import app.tidemark.settings.EngineSettings;
import app.tidemark.settings.JsonFileStore;
import app.tidemark.settings.Settings;
import app.tidemark.settings.SettingsStore;
import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.storage.remote.Connection;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.checkpoint.TailState;
import app.tidemark.stream.external.PendingEventFile;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.SourceOffset;
import app.tidemark.teach.lesson.LessonParser;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files stored by version 1.0 still open completely. That release wrote these files, under {@code /lake}. */
class ReleasedFormatsTest {
    @TempDir
    Path lake;

    @BeforeEach
    void copyTheSamples() throws IOException {
        FileUtils.copyDirectory(new File("src/test/resources/released/1.0"), lake.toFile());
    }

    @Test
    void settingsConnectionsAndALessonOpen() throws IOException {
        AppFolders home = AppFolders.under(lake.resolve("home"));
        assertThat(new SettingsStore(home.settingsFile()).load())
                .isEqualTo(new Settings(
                        List.of("/lake/orders"),
                        "/lake/orders",
                        new Settings.Window(1360, 840, false),
                        true,
                        Map.of("/lake/orders", List.of("id")),
                        "pt-BR",
                        1.25,
                        Map.of()));
        assertThat(JsonFileStore.connections(home).load().connections())
                .containsExactly(new Connection(
                        "1",
                        "lake",
                        "s3://lake/a",
                        "http://localhost:9000",
                        "eu-west-1",
                        true,
                        Connection.SignIn.PROFILE,
                        "work",
                        "",
                        true));
        assertThat(JsonFileStore.sources(home).load().connections())
                .containsExactly(new SourceConnection(
                        "2", "Orders", "sqlcdc", Map.of("server", "localhost:1433", "feed", "dbo_orders")));
        assertThat(JsonFileStore.engine(home).load())
                .isEqualTo(new EngineSettings(
                        "spark://localhost:7077", 4, 1L << 30, Map.of("spark.sql.shuffle.partitions", "8")));
        assertThat(LessonParser.read(lake.resolve("lesson.yaml"), Language.ENGLISH)
                        .steps())
                .hasSize(6);
    }

    @Test
    void anotherSourcesCheckpointOpensWithItsBatchInFlight() {
        Path folder = lake.resolve("source-checkpoint");
        TailState.Pending<SourceOffset> pending = TailCheckpoint.peek(new LocalPath(folder), SourceOffset.class)
                .orElseThrow()
                .pending();
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            assertThat(new PendingEventFile(folder)
                            .read(0, pending.from(), pending.to(), store, new Cancellation())
                            .blocks()
                            .get(0)
                            .refs())
                    .extracting(entry ->
                            TestTable.text(store.cursor().at(entry.latest()).decode()))
                    .containsExactly("5 delete 7");
        }
    }

    private InProcessCli.Result resume(Consumer<ObjectNode> edit) throws IOException {
        File state =
                lake.resolve("checkpoint").resolve(TailCheckpoint.STATE_FILE).toFile();
        ObjectNode json = (ObjectNode) new ObjectMapper().readTree(state);
        json.withObjectProperty("destination")
                .put("path", LocalFiles.realPath(lake.resolve("audit")).toString());
        edit.accept(json);
        new ObjectMapper().writeValue(state, json);
        return new InProcessCli(lake)
                .run(
                        "tail",
                        lake.resolve("orders").toString(),
                        "--append-to",
                        lake.resolve("audit").toString(),
                        "--checkpoint",
                        state.getParent(),
                        "--until-caught-up");
    }

    @Test
    void anAuditLogThatWasCutShortInMidBatchIsFinished() throws IOException {
        TestTable audit = new TestTable(lake.resolve("audit"));

        assertThat(audit.timeline().latest().estimate().rows())
                .as("the rows of its first sub-batch")
                .isEqualTo(2);
        InProcessCli.Result result = resume(state -> {});
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(TestTable.asFeed(audit.query("SELECT * FROM $T")))
                .containsExactlyInAnyOrder(
                        "1 insert 1", "1 insert 2", "1 insert 3", "2 delete 2", "3 insert 4", "3 insert 5");
    }

    @Test
    void anOlderCopyOfItsCheckpointIsRefusedSinceItsCommitsHoldNoOffsets() throws IOException {
        InProcessCli.Result result = resume(state -> state.putNull("pending"));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("may be an older copy");
    }

    @Test
    void batchesThatItsTargetLacksAreNamed() throws IOException {
        InProcessCli.Result result = resume(state -> state.putNull("pending")
                .putNull("query")
                .put("nextBatch", 3)
                .withObjectProperty("position")
                .put("version", 4));
        assertThat(result.err()).contains("no commit for batches 1 to 2");
    }
}
