package app.tidemark.source;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static app.tidemark.testing.Polling.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.VersionSpec;
import app.tidemark.storage.StoredValue;
import app.tidemark.storage.remote.Keychain;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailListener;
import app.tidemark.stream.TailRequest;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.batch.SubBatch;
import app.tidemark.stream.checkpoint.TailCheckpoint;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.BatchSummary;
import app.tidemark.tail.Destination;
import app.tidemark.tail.SourceConnection;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.RandomControls;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TcpProxy;
import app.tidemark.testing.TestSpark;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The base class of a source's tests, with the contract that every source must pass, also on a user's own account. */
public abstract class SourceFixture {
    protected static final TailSettings FAST = TailSettings.DEFAULT.withTrigger(100);
    protected static final TailStart EARLIEST = new TailStart.At(VersionSpec.EARLIEST);

    @TempDir
    protected Path root;

    protected final List<ChangeRow> rows = new CopyOnWriteArrayList<>();
    protected final TailRecorder recorder = new TailRecorder((batch, summary) ->
            SubBatch.split(batch, TailSettings.WHOLE, whole -> batch.forEachRow(whole, row -> rows.add(row.decode()))));
    protected SourceRegistry sources;
    protected TailManager tails;

    protected abstract SourceKind kind();

    /** What a user would type for a new, empty feed, or for one of their own account. */
    protected abstract ConfigValues connectionAnswers();

    /** Writes a row with a column {@code n} for each number, one by one and to one partition, and waits until they can be read. */
    protected abstract void write(int... numbers) throws Exception;

    /** The proxy between Tidemark and a local server. Null on a user's own account. */
    protected abstract TcpProxy proxy();

    @BeforeEach
    void openTails() {
        sources = new SourceRegistry(StoredValue.inMemory(SourceConnection.All.NONE), Keychain.none(), List.of(kind()));
        tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"));
    }

    @AfterEach
    void stopTails() throws IOException {
        tails.close();
        Path log = Path.of(System.getProperty("tidemark.logs"), "tidemark.log");
        try (Stream<Path> files = Stream.concat(Files.walk(root), Stream.of(log))) {
            String secret = sources.draft("", "", kind(), connectionAnswers()).secret();
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).contains(secret))
                        .as("the secret is in %s", file)
                        .isFalse();
            }
        }
    }

    protected void assumeLocalServer() {
        Assumptions.assumeTrue(proxy() != null, "This test needs control of the server");
    }

    protected SourceConnection save(ConfigValues answers) {
        SourceRegistry.Draft draft = sources.draft("id", "My feed", kind(), answers);
        sources.save(draft);
        return draft.connection();
    }

    protected OpenSource link(ConfigValues answers) {
        return sources.open(save(answers), Optional.empty());
    }

    protected Path checkpoint() {
        return root.resolve("checkpoint");
    }

    protected Tail open(
            ConfigValues answers,
            TailStart start,
            TailSettings settings,
            Destination destination,
            TailListener listener) {
        return tails.open(
                new TailRequest<>(
                        link(answers),
                        Optional.ofNullable(start),
                        destination,
                        settings,
                        new TailRequest.CheckpointLocation.UserFolder(checkpoint())),
                listener,
                new Cancellation());
    }

    protected Tail open(TailStart start, TailSettings settings, Destination destination) {
        return open(connectionAnswers(), start, settings, destination, recorder);
    }

    protected Tail open(TailStart start, TailSettings settings) {
        return open(start, settings, Destination.SCREEN);
    }

    protected TidemarkException assertRefused(String key, ConfigValues answers) {
        TidemarkException problem =
                assertProblem(key, () -> open(answers, TailStart.NOW, FAST, Destination.SCREEN, recorder));
        assertThat(checkpoint().resolve(TailCheckpoint.STATE_FILE)).doesNotExist();
        return problem;
    }

    protected List<String> feeds(ConfigValues answers) {
        try (OpenSource link =
                sources.openDraft(sources.draft("", "", kind(), answers.with(SourceConnection.FEED, "")))) {
            return link.source().feeds(new Cancellation());
        }
    }

    /** The rows so far, as some of their columns. */
    protected List<String> seen(String... columns) {
        return rows.stream()
                .map(row -> Stream.of(columns)
                        .map(name -> name.equals("kind")
                                ? row.kind().word()
                                : String.valueOf(
                                        row.schema().named(name).map(row::get).orElse(null)))
                        .collect(joining(" ")))
                .toList();
    }

    protected List<Long> sizes() {
        return recorder.batches().stream().map(batch -> batch.counts().rows()).toList();
    }

    protected static void stop(Tail tail) {
        tail.stop();
        tail.ended().join();
    }

    @Test
    void batchesKeepToTheLimitAndANewTailGoesOnFromTheCheckpoint() throws Exception {
        write(0);
        Tail first = open(TailStart.NOW, FAST.withMaxFiles(2));
        write(1, 2, 3, 4, 5, 6);
        first.step();
        eventually(() -> assertThat(sizes()).containsExactly(2L));
        recorder.await(TailStatus.Phase.PAUSED);
        stop(first);
        write(7);

        recorder.catchUp(open(EARLIEST, FAST.withMaxFiles(3)));

        assertThat(seen("n")).containsExactly("1", "2", "3", "4", "5", "6", "7");
        assertThat(sizes()).containsExactly(2L, 3L, 2L);
        assertThat(recorder.batches()).extracting(BatchSummary::id).containsExactly(0L, 1L, 2L);
        assertThat(rows).extracting(ChangeRow::version).containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void slidersAndPausesAtRandomMomentsLoseAndRepeatNothing() throws Exception {
        Random random = new Random(9);
        Tail tail = open(TailStart.NOW, FAST);
        int written = 0;
        for (int round = 0; round < 12; round++) {
            write(written++, written++);
            RandomControls.use(tail, random, TailSettings.ANY_BYTES);
            if (round % 4 == 1) {
                int before = rows.size();
                write(written++);
                tail.run();
                eventually(() -> assertThat(rows).hasSizeGreaterThan(before));
            }
        }
        assertThat(recorder.phases()).doesNotContain(TailStatus.Phase.RETRYING, TailStatus.Phase.HALTED);

        tail.configure(FAST);
        recorder.catchUp(tail);

        assertThat(seen("n"))
                .containsExactlyElementsOf(
                        IntStream.range(0, written).mapToObj(String::valueOf).toList());
    }

    @Test
    void aDroppedConnectionIsReportedAndTheTailRecovers() throws Exception {
        assumeLocalServer();
        open(TailStart.NOW, FAST).run();
        write(1);
        eventually(() -> assertThat(seen("n")).containsExactly("1"));

        proxy().close();
        try {
            write(2, 3);
            assertThat(recorder.await(TailStatus.Phase.RETRYING)
                            .problem()
                            .orElseThrow()
                            .code()
                            .messageKey())
                    .isEqualTo("problem.source.unreachable");
        } finally {
            proxy().reopen();
        }

        eventually(() -> assertThat(seen("n")).containsExactly("1", "2", "3"));
        recorder.await(TailStatus.Phase.RUNNING);
    }

    /** Leaves a checkpoint whose batch was fetched and never finished, as a crash would. */
    protected void leavePendingBatch(TailStart start, Destination destination) {
        TailRecorder failing = new TailRecorder((batch, summary) -> {
            throw ErrorCode.DISK_FULL.exception();
        });
        Tail tail = open(connectionAnswers(), start, FAST, destination, failing);
        tail.run();
        assertThat(failing.await(TailStatus.Phase.HALTED)
                        .problem()
                        .orElseThrow()
                        .code()
                        .messageKey())
                .isEqualTo("problem.diskFull");
        stop(tail);
    }
}
