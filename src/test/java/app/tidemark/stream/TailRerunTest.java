package app.tidemark.stream;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.storage.LocalFiles;
import app.tidemark.storage.LocalPath;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.DeltaOffset;
import app.tidemark.tail.Destination;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TestOrder;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same command, run again after something has happened to its target or its checkpoint. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Order(TestOrder.LONG_RUNNING)
class TailRerunTest {
    private TestTable history;
    private Path root;
    private TestTable source;
    private Path target;

    @BeforeAll
    void writeATable(@TempDir Path folder) {
        history = TestTable.create(folder.resolve("t"), "id INT, code STRING")
                .insert("(1, 'a'), (2, 'b')")
                .insert("(3, 'c')")
                .sql("UPDATE $T SET id = 3 - id WHERE id < 3");
    }

    @BeforeEach
    void copyItsFirstVersion(@TempDir Path folder) {
        root = folder;
        source = history.copyTo(root.resolve("source"));
        LocalFiles.namesIn(source.logFolder()).stream()
                .filter(name -> name.matches("0+[23]\\..*"))
                .map(source.logFolder()::resolve)
                .forEach(LocalFiles::deleteTree);
        target = root.resolve("drive").resolve("target");
    }

    private void commit(long version) throws IOException {
        Files.copy(history.commitFile(version), source.commitFile(version));
    }

    private InProcessCli.Result tail(String sink, String... more) {
        return new InProcessCli(root)
                .run(Stream.concat(
                                Stream.of(
                                        "tail", source.path().toString(), "--until-caught-up", sink, target.toString()),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    private String succeed(String sink, String... more) {
        InProcessCli.Result result = tail(sink, more);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }

    private String fail(String sink, String... more) {
        InProcessCli.Result result = tail(sink, more);
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        return result.err();
    }

    /** Reads and deletes the output files, as a consumer would. */
    private List<String> takeIds() throws IOException {
        List<String> ids = new ArrayList<>();
        for (String name : LocalFiles.namesIn(target)) {
            for (String line : Files.readAllLines(target.resolve(name))) {
                ids.add(new ObjectMapper().readTree(line).get("id").asText());
            }
            Files.delete(target.resolve(name));
        }
        return ids;
    }

    private List<String> audited() {
        return TestTable.asFeed(new TestTable(target).query("SELECT * FROM $T"));
    }

    @Test
    void removingOutputFilesDoesNotRestartATailButTheRestartOptionDoes() throws IOException {
        succeed("--jsonl-to", "--from", "now");
        commit(2);
        succeed("--jsonl-to", "--from", "now");
        assertThat(takeIds()).containsExactly("3");
        LocalFiles.deleteTree(target);
        commit(3);
        succeed("--jsonl-to", "--from", "now");
        assertThat(takeIds()).containsExactly("1", "2", "2", "1");
        succeed("--jsonl-to", "--from", "0");
        assertThat(takeIds()).isEmpty();
        succeed("--jsonl-to", "--from", "0", "--restart");
        assertThat(takeIds()).hasSize(7);
    }

    @Test
    void anAuditLogRestartsWhenItsTableIsDeletedButNotWhenItsDriveIsUnmounted() throws IOException {
        succeed("--append-to", "--from", "now");
        commit(2);
        succeed("--append-to", "--from", "now");
        assertThat(fail("--append-to", "--restart")).contains("still holds rows");

        Path away = Files.move(target.getParent(), root.resolve("away"));
        assertThat(fail("--append-to", "--from", "now")).contains("drive");
        Files.createDirectory(target.getParent());
        assertThat(fail("--append-to", "--from", "now"))
                .as("with a bare mount point")
                .contains("drive");
        assertThat(target).doesNotExist();
        Files.move(away, target.getParent(), StandardCopyOption.REPLACE_EXISTING);
        assertThat(succeed("--append-to", "--from", "now")).contains("Resuming from the checkpoint");
        assertThat(audited()).containsExactly("2 insert 3,c");

        LocalFiles.deleteTree(target);
        assertThat(succeed("--append-to", "--from", "2")).contains("starts over");
        assertThat(audited()).containsExactly("2 insert 3,c");
    }

    @Test
    void aFolderOfJsonLinesIsNotMadeAgainOnABareMountPoint() throws IOException {
        succeed("--jsonl-to", "--from", "now");
        Files.move(target.getParent(), root.resolve("away"));
        Files.createDirectory(target.getParent());
        assertThat(fail("--jsonl-to")).contains("drive");
        assertThat(target).doesNotExist();
    }

    @Test
    void anAuditLogIsReconciledAfterARestoreOfEitherSideAndStopsAtAnEdit() throws IOException {
        Path checkpoint = root.resolve("checkpoint");
        String[] options = {"--from", "0", "--checkpoint", checkpoint.toString()};
        succeed("--append-to", options);
        TestTable backup = new TestTable(checkpoint).copyTo(root.resolve("backup"));
        commit(2);
        succeed("--append-to", options);
        commit(3);
        LocalFiles.deleteTree(checkpoint);
        backup.copyTo(checkpoint);
        assertThat(succeed("--append-to", options)).contains("did not match", "before version 3");
        List<String> feed = history.sparkFeed(0, 3);
        assertThat(audited()).containsExactlyInAnyOrderElementsOf(feed);

        new TestTable(target).sql("RESTORE TABLE $T TO VERSION AS OF 2");
        assertThat(succeed("--append-to", options)).contains("did not match");
        assertThat(audited()).containsExactlyInAnyOrderElementsOf(feed);

        new TestTable(target).sql("DELETE FROM $T WHERE id = 3");
        assertThat(fail("--append-to", options)).contains("Version 6", "DELETE", "--accept-edits");
        succeed("--append-to", "--checkpoint", checkpoint.toString(), "--accept-edits");
        succeed("--append-to", options);
        assertThat(audited()).hasSize(feed.size() - 1);
    }

    @Test
    void aForeignRowInAMirrorIsNotBlamedOnTheSource() throws IOException {
        succeed("--mirror-to", "--key", "id");
        new TestTable(target).insert("(3, 'foreign')");
        commit(2);
        assertThat(fail("--mirror-to", "--key", "id"))
                .contains("Version 2 of the mirror", "not written by this tail")
                .doesNotContain("unique");
        succeed("--mirror-to", "--key", "id", "--accept-edits");
        assertThat(new TestTable(target).rows()).containsExactlyInAnyOrder("1,a", "2,b", "3,c");
    }

    @Test
    void aMirrorThatIsResumedInMidBatchWithAnotherKeyEndsEqualToItsSource() throws IOException {
        succeed("--mirror-to", "--key", "id");
        commit(2);
        commit(3);
        TailRecorder crashing = new TailRecorder() {
            private int parts;

            @Override
            public void reached(DeliveryStep step) {
                if (step == DeliveryStep.PART_WRITTEN && ++parts == 2) {
                    throw new AssertionError("killed");
                }
            }
        };
        try (TailManager tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"))) {
            Tail tail = tails.open(
                    new TailRequest<>(
                            source.log(),
                            Optional.empty(),
                            Destination.mirror(new LocalPath(target), List.of(source.column("id"))),
                            TailFixture.FAST.withSubBatchRows(1),
                            new TailRequest.CheckpointLocation.Managed()),
                    crashing);
            tail.catchUp();
            assertThat(crashing.await(TailStatus.Phase.HALTED)
                            .problem()
                            .orElseThrow()
                            .summary())
                    .contains("killed");
            tail.stop();
            tail.ended().join();
        }
        assertThat(succeed("--mirror-to", "--key", "code")).contains("key has changed");
        assertThat(new TestTable(target).rows()).containsExactlyInAnyOrder("2,a", "1,b", "3,c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anErrorInTheQuerysThreadOrTheTailsOwnIsAFailure(boolean streamed) throws IOException {
        if (!streamed) {
            Files.writeString(source.commitFile(2), "{");
        }
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int value) {
                // Spark lets it end the thread, and TestFX would then fail the next window test for it.
                Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {});
                throw new InternalError("a fault in the JVM");
            }
        };
        InProcessCli.Result result = new InProcessCli(root)
                .runWithInput("", failing, "tail", source.path().toString(), "--from", "0", "--until-caught-up");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("a fault in the JVM").doesNotContain("Trying again");
    }

    @Test
    void aCheckpointThatCannotBeSavedAfterTheLastBatchIsAFailure() {
        Path checkpoint = root.resolve("checkpoint");
        TailRecorder recorder = new TailRecorder() {
            @Override
            public void reached(DeliveryStep step) {
                if (step == DeliveryStep.REPORTED) {
                    LocalFiles.writableFolder(checkpoint.resolve(TailCheckpoint.STATE_FILE + ".tmp"));
                }
            }
        };
        try (TailManager tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"))) {
            tails.open(
                            new TailRequest<>(
                                    source.log(),
                                    Optional.of(TailFixture.from(0)),
                                    Destination.SCREEN,
                                    TailFixture.FAST,
                                    new TailRequest.CheckpointLocation.UserFolder(checkpoint)),
                            recorder)
                    .catchUp();
            assertThat(recorder.await(TailStatus.Phase.RETRYING, TailStatus.Phase.STOPPED)
                            .phase())
                    .isEqualTo(TailStatus.Phase.RETRYING);
            LocalFiles.deleteTree(checkpoint.resolve(TailCheckpoint.STATE_FILE + ".tmp"));
            assertThat(recorder.await(TailStatus.Phase.STOPPED).problem()).isEmpty();
        }
        assertThat(recorder.rows()).hasSize(2);
        assertThat(TailCheckpoint.peek(checkpoint).orElseThrow().position()).isEqualTo(DeltaOffset.before(2));
    }

    @Test
    void acceptingAnEditDoesNotIgnoreARestoreBeforeIt() throws IOException {
        succeed("--append-to", "--from", "0");
        commit(2);
        succeed("--append-to");
        new TestTable(target).sql("RESTORE TABLE $T TO VERSION AS OF 1", "DELETE FROM $T WHERE id = 1");
        assertThat(succeed("--append-to", "--accept-edits")).contains("version 4", "did not match");
        assertThat(audited()).containsExactlyInAnyOrder("1 insert 2,b", "2 insert 3,c");
    }

    @Test
    void aReplacedSourceIsRefusedEvenIfTheFolderOfJsonLinesIsEmpty() throws IOException {
        succeed("--jsonl-to", "--from", "now");
        LocalFiles.deleteTree(source.path());
        HandWrittenLog.start(source.path());
        assertThat(fail("--jsonl-to", "--from", "now")).contains("another table", "--restart");
    }

    @Test
    void aMirrorOfATableThatLacksAFileStopsEvenWhenToldToSkipGaps() throws IOException {
        Files.delete(source.log().filesOf(1).added().iterator().next().local().orElseThrow());
        assertThat(fail("--mirror-to", "--key", "id", "--skip-gaps")).contains("missing at its latest version");
    }
}
