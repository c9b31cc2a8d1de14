package app.tidemark.storage.remote;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static app.tidemark.testing.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.log.TableLog;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionSpec;
import app.tidemark.model.ViewKind;
import app.tidemark.stream.Tail;
import app.tidemark.stream.TailRequest;
import app.tidemark.stream.TailStatus;
import app.tidemark.stream.manager.TailManager;
import app.tidemark.tail.Destination;
import app.tidemark.tail.TailSettings;
import app.tidemark.tail.TailStart;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.MinIo;
import app.tidemark.testing.TailRecorder;
import app.tidemark.testing.TcpProxy;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MinIoTest extends RemoteFixture {
    private MinIo minio;
    private TestTable small;

    @BeforeAll
    void startMinIo() throws IOException {
        minio = new MinIo(root.resolve("minio"));
        small = TestTable.create(root.resolve("small"), "id INT").insert("1").insert("2");
    }

    @AfterAll
    void stopMinIo() throws IOException {
        minio.close();
        assertThat(Files.readString(Path.of(System.getProperty("tidemark.logs"), "tidemark.log")))
                .doesNotContain(minio.rootKeys().key(), minio.rootKeys().keyId());
    }

    private Connection connect(String bucket, Secret secret) {
        return connect("s3://" + bucket, minio.endpoint(), Connection.SignIn.KEYS, secret);
    }

    @Test
    void anAwkwardTableReadsAsItDoesLocallyAndIsLeftAsItWas() throws IOException {
        TestTable local = awkward("awkward");
        String address = minio.copy(local.path(), "awkward", "my lake/orders");
        connect("awkward", minio.rootKeys());
        Map<String, String> before = minio.objects("awkward");

        assertReadsAsLocal(local, address);
        for (String typed : List.of(
                "\"S3A://awkward/my lake/orders/\"",
                "s3://Awkward/My%20Lake/ORDERS",
                "delta.`s3a://awkward/my lake/orders`")) {
            assertThat(open(typed).location()).hasToString(address);
        }
        assertProblem("problem.path.inside", () -> open(address + "/_delta_log"));
        assertProblem("problem.path.folder", () -> open("s3://awkward"));
        assertProblem("problem.path.missing", () -> open("s3://awkward/nothing"));
        assertThat(minio.objects("awkward")).isEqualTo(before);
    }

    @Test
    void aParquetExportReplacesItsObjectAndLeavesNoDraft() throws IOException {
        minio.copy(small.path(), "exports", "t");
        assertExportsParquet(small, connect("exports", minio.rootKeys()), "s3://exports/out/a b.parquet");
    }

    @Test
    void nothingIsWrittenUntilWritesAreAllowedAndThenTheSwitchAndTheSinksWork() throws IOException {
        String address = minio.copy(small.path(), "writes", "t");
        Connection connection = connect("writes", minio.rootKeys());
        Map<String, String> before = minio.objects("writes");
        String checkpoint = root.resolve("mirroring").toString();
        String[] mirror = {
            "tail",
            address,
            "--mirror-to",
            "s3://writes/mirror",
            "--key",
            "id",
            "--until-caught-up",
            "--verify",
            "--checkpoint",
            checkpoint
        };

        assertThat(cli.run("feed", address, "off", "--yes").err()).contains("read-only");
        assertThat(cli.run(mirror).err()).contains("read-only");
        assertThat(ExceptionTranslator.translate(org.assertj.core.api.Assertions.catchThrowable(
                                () -> open(address).insert("3")))
                        .code()
                        .messageKey())
                .isEqualTo("problem.store.readOnly");
        assertThat(minio.objects("writes")).isEqualTo(before);

        allowWrites(connection);
        InProcessCli.Result mirrored = cli.run(mirror);
        assertThat(mirrored.status()).as(mirrored.err()).isZero();
        open(address).sql("DELETE FROM $T WHERE id = 1");
        assertThat(cli.run(mirror).err()).contains("This server supports conditional creates");
        assertThat(open("s3://writes/mirror").rows()).containsExactly("2");
        InProcessCli.Result switched = cli.run("feed", address, "off", "--yes");
        assertThat(switched.out()).containsExactly("off");
        assertThat(minio.objects("writes")).containsKey("t/_delta_log/00000000000000000004.crc");
        assertThat(switched.err()).contains("This server supports conditional creates");
        assertThat(minio.objects("writes").keySet()).noneMatch(key -> key.contains("probe"));
        assertThat(cli.run(
                                "checkpoint",
                                minio.copy(Path.of(checkpoint), "writes", "checkpoint"),
                                "--table",
                                address,
                                "--format",
                                "jsonl")
                        .out())
                .singleElement()
                .asString()
                .contains("feed_off");
    }

    @Test
    void aTailRecoversFromAnOutageAndNoFileIsMistakenForVacuumed() throws IOException {
        TestTable local = TestTable.create(root.resolve("outage"), "id INT").insert("1");
        connect("outage", minio.rootKeys());
        TestTable remote = open(minio.copy(local.path(), "outage", "t"));
        TailRecorder recorder = new TailRecorder();
        try (TailManager tails = new TailManager(TestSpark.ENGINE, TestSpark.SCRATCH, root.resolve("managed"))) {
            Tail tail = tails.open(
                    new TailRequest<>(
                            remote.log(),
                            Optional.of(new TailStart.At(new VersionSpec.Version(0))),
                            Destination.SCREEN,
                            TailSettings.DEFAULT.withTrigger(100),
                            new TailRequest.CheckpointLocation.Temporary()),
                    recorder);
            tail.run();
            eventually(() -> assertThat(recorder.rows()).hasSize(1));
            minio.copy(local.insert("2").insert("3").path(), "outage", "t");
            minio.kill();
            try {
                assertThat(recorder.await(TailStatus.Phase.RETRYING).problem())
                        .get()
                        .matches(TidemarkException::isOutage);
                assertProblem("problem.store.unreachable", () -> remote.log().verify(new VersionRange(0, 1)));
                local.sql("DELETE FROM $T WHERE id = 2");
            } finally {
                minio.restart();
            }
            minio.copy(local.path(), "outage", "t");
            eventually(() -> assertThat(recorder.rows())
                    .containsExactly("1 insert 1", "2 insert 2", "3 insert 3", "4 delete 2"));
            recorder.await(TailStatus.Phase.RUNNING);
            assertThat(recorder.phases()).doesNotContain(TailStatus.Phase.HALTED);
            assertThat(recorder.notes()).isEmpty();
        }
    }

    @Test
    void connectionsWithOtherCredentialsOrOtherServersWorkSideBySide() throws IOException {
        TestTable other = TestTable.create(root.resolve("other"), "id INT").insert("9");
        try (MinIo second = new MinIo(root.resolve("second"))) {
            minio.copy(small.path(), "left", "t");
            minio.copy(other.path(), "right", "t");
            second.copy(other.path(), "left", "t");
            connect("left", minio.sessionFor("left", "ListBucket GetObject"));
            connect("right", minio.sessionFor("right", "ListBucket GetObject"));
            String elsewhere = connect("s3://left", second.endpoint(), Connection.SignIn.KEYS, second.rootKeys())
                            .root() + "/t";

            assertThat(open("s3://left/t").rows()).containsExactlyInAnyOrder("1", "2");
            assertThat(open("s3://right/t").rows()).containsExactly("9");
            assertThat(open(elsewhere).rows()).containsExactly("9");
            assertThat(cli.runOnTable(elsewhere, "tail", "--from", "0", "--until-caught-up")
                            .out())
                    .singleElement()
                    .asString()
                    .contains("\"id\":9");
            assertThat(open("s3://left/t").rows()).containsExactlyInAnyOrder("1", "2");
        }
    }

    @Test
    void eachRefusalHasItsOwnMessage() throws IOException {
        String address = minio.copy(small.path(), "refusals", "t");
        minio.copy(small.path(), "unrelated", "t");
        Secret keys = minio.rootKeys();
        Map.of(
                        new Secret(keys.keyId(), "wrong", ""),
                        "problem.store.credentials",
                        new Secret("nobody", keys.key(), ""),
                        "problem.store.credentials",
                        minio.sessionFor("unrelated", "ListBucket GetObject"),
                        "problem.store.denied",
                        minio.sessionFor("refusals", "ListBucket"),
                        "problem.store.denied")
                .forEach((secret, key) -> {
                    Connection connection = connect("refusals", secret);
                    assertThat(assertProblem(key, () -> open(address).timeline())
                                    .fullMessage())
                            .contains(connection.name())
                            .doesNotContain(secret.key());
                    connections.remove(connection);
                });
        connect("absent", keys);
        assertProblem("problem.store.bucket", () -> open("s3://absent/t"));
        assertProblem("problem.store.noConnection", () -> open("s3://unknown/t"));
        connect("s3://secure", minio.endpoint().replace("http:", "https:"), Connection.SignIn.KEYS, keys);
        assertProblem("problem.store.certificate", () -> open("s3://secure/t"));

        connect("s3://refusals", minio.endpoint(), Connection.SignIn.ANONYMOUS, Secret.NONE);
        assertProblem("problem.store.denied", () -> open(address));
        minio.makePublic("refusals");
        assertThat(open(address).listChanges(ViewKind.RAW, 0, 2)).containsExactly("1 insert 1", "2 insert 2");
    }

    @Test
    void coverageComesFromListingsAndACommitIsFetchedOnce() throws IOException {
        TestTable local = TestTable.create(root.resolve("counted"), "id INT, part INT", "part", TestTable.FEED_ON)
                .sql("INSERT INTO $T SELECT id, id FROM range(40)")
                .insert("(40, 40)");
        String address = minio.copy(local.path(), "counted", "t");
        try (TcpProxy relay = new TcpProxy(minio.port())) {
            connect("s3://counted", relay.endpoint(), Connection.SignIn.KEYS, minio.rootKeys());
            TestTable remote = open(address);
            assertThat(remote.timeline().commits()).allMatch(Commit::isRecorded);
            List<String> first = relay.takeRequests();
            assertThat(first).hasSizeLessThan(15).noneMatch(request -> request.contains(".parquet"));
            assertThat(first)
                    .filteredOn(request -> request.matches("GET \\S+\\.json"))
                    .hasSize(3);

            minio.delete(
                    "counted",
                    minio.objects("counted").keySet().stream()
                            .filter(key -> key.contains("part=7/"))
                            .findFirst()
                            .orElseThrow());
            assertThat(open(address).timeline().commits())
                    .extracting(Commit::coverage)
                    .containsExactly(FeedCoverage.RECORDED, FeedCoverage.VACUUMED, FeedCoverage.RECORDED);
            assertThat(relay.takeRequests()).noneMatch(request -> request.matches("GET \\S+\\.json"));
            remote.timeline();
            assertThat(relay.takeRequests()).hasSize(1);
        }
    }

    @Test
    void aTableThatIsReplacedIsNotTakenForTheOldOne() throws IOException {
        String address = minio.copy(small.path(), "replaced", "t");
        connect("replaced", minio.rootKeys());
        TestTable remote = open(address);
        assertThat(remote.listChanges(ViewKind.RAW, 0, 2)).containsExactly("1 insert 1", "2 insert 2");
        minio.objects("replaced").keySet().forEach(key -> minio.delete("replaced", key));
        minio.copy(
                TestTable.create(root.resolve("successor"), "id INT")
                        .insert("7")
                        .insert("8")
                        .path(),
                "replaced",
                "t");
        assertThat(remote.listChanges(ViewKind.RAW, 0, 2)).containsExactly("1 insert 7", "2 insert 8");
    }

    @Test
    void aCommitThatAnotherWriterMakesAtTheLastMomentIsNotOverwritten() throws IOException {
        String address = minio.copy(small.path(), "race", "t");
        TestTable rival = small.copyTo(root.resolve("rival")).insert("30");
        try (TcpProxy relay = new TcpProxy(minio.port())) {
            allowWrites(connect("s3://race", relay.endpoint(), Connection.SignIn.KEYS, minio.rootKeys()));
            // By then Delta has seen that version 3 is free.
            relay.beforeEachRequest(request -> {
                if (request.matches("PUT \\S+0003\\.json\\S*")) {
                    assertThatCode(() -> minio.copy(rival.path(), "race", "t")).doesNotThrowAnyException();
                }
            });
            assertThat(open(address).insert("40").listChanges(ViewKind.RAW, 3, 4))
                    .containsExactly("3 insert 30", "4 insert 40");
        }
    }

    @Test
    void aListingThatHangsCanBeCancelled() throws Exception {
        String address = minio.copy(small.path(), "slow", "t");
        try (TcpProxy relay = new TcpProxy(minio.port())) {
            connect("s3://slow", relay.endpoint(), Connection.SignIn.KEYS, minio.rootKeys());
            TableLog known = open(address).log();
            Timeline timeline = known.refresh();
            for (Function<Cancellation, Timeline> read : List.<Function<Cancellation, Timeline>>of(
                    open(address).log()::refresh, cancellation -> known.verify(timeline.versions(), cancellation))) {
                Cancellation cancellation = new Cancellation();
                CompletableFuture<Void> released = new CompletableFuture<>();
                relay.beforeEachRequest(request -> {
                    if (request.contains("delimiter=")) {
                        cancellation.cancel();
                        released.join();
                    }
                });
                assertThatThrownBy(() -> read.apply(cancellation)).isInstanceOf(CancellationException.class);
                relay.beforeEachRequest(request -> {});
                released.complete(null);
            }
            assertThat(known.refresh()).isSameAs(timeline);
        }
    }
}
