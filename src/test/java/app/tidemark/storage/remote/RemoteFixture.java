package app.tidemark.storage.remote;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.concurrent.Cancellation;
import app.tidemark.parse.PathParser;
import app.tidemark.storage.StoragePath;
import app.tidemark.storage.TableLocator;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The base class of the tests against real stores, with tables that are hard to read and connections that last one test. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RemoteFixture {
    final ConnectionRegistry connections = TestSpark.ENGINE.connections();
    Path root;
    InProcessCli cli;

    @BeforeAll
    void makeHome(@TempDir Path folder) {
        root = folder;
        cli = new InProcessCli(root);
    }

    @AfterEach
    void forgetConnections() {
        connections.all().forEach(connections::remove);
    }

    Connection connect(String address, String endpoint, Connection.SignIn way, Secret secret) {
        Connection connection = connections.validate(new Connection(
                UUID.randomUUID().toString(),
                "c" + connections.all().size(),
                address,
                endpoint,
                "",
                true,
                way,
                "",
                "",
                false));
        connections.save(connection, secret);
        return connection;
    }

    void allowWrites(Connection connection) {
        connections.save(
                connection.withWrites(true), connections.secretOf(connection).orElseThrow());
    }

    TestTable open(String address) {
        return new TestTable(TableLocator.require(PathParser.toOpen(address, connections, new Cancellation())));
    }

    /** With vacuumed versions, a gap, deletion vectors, and partition values that need escaping. */
    TestTable awkward(String name) {
        return TestTable.create(
                        root.resolve(name),
                        "id INT, place STRING, note STRING",
                        "place",
                        TestTable.FEED_ON + ", 'delta.enableDeletionVectors' = 'true'")
                .insert("(1, 'gone', 'a')")
                .sql("DELETE FROM $T WHERE place = 'gone'")
                .vacuum()
                .insert(
                        "(2, 'a b+c', 'b'), (3, 'a b+c', 'c'), (4, '50%/x=y:z#?', 'd'), (5, '50%/x=y:z#?', 'e'), (6, 'São [*]', 'f'), (7, NULL, 'g')")
                .sql("DELETE FROM $T WHERE id = 2")
                .feed(false)
                .sql("UPDATE $T SET note = 'unseen' WHERE id = 4")
                .feed(true)
                .sql("UPDATE $T SET note = 'seen' WHERE id IN (5, 6)");
    }

    void assertReadsAsLocal(TestTable local, String address) {
        InProcessCli.Result history = cli.runOnTable(address, "history");
        assertThat(history).isEqualTo(cli.runOnTable(local.path(), "history"));
        assertThat(String.join("", history.out())).contains("\"gone\"", "\"off\"", "\"recorded\"");
        for (List<String> verb : List.of(
                List.of("changes", "--from", "0"),
                List.of("changes", "--from", "0", "--view", "paired", "--reconstruct"),
                List.of("tail", "--from", "0", "--until-caught-up"),
                List.of("tail", "--from", String.valueOf(local.latest()), "--until-caught-up"))) {
            String[] options = verb.stream().skip(1).toArray(String[]::new);
            InProcessCli.Result remote = cli.runOnTable(address, verb.get(0), options);
            InProcessCli.Result expected = cli.runOnTable(local.path(), verb.get(0), options);
            assertThat(remote.status()).as(remote.err()).isEqualTo(expected.status());
            assertThat(remote.out())
                    .as(remote.err())
                    .isEqualTo(expected.out())
                    .anyMatch(row -> row.contains("50%/x=y:z#?"));
        }
        assertThat(open(address).rows()).containsExactlyInAnyOrderElementsOf(local.rows());
    }

    /** @param connection read-only so far. It covers {@code address}. */
    void assertExportsParquet(TestTable local, Connection connection, String address) {
        String[] export = {"changes", local.path().toString(), "--from", "0", "--output", address};
        assertThat(cli.run(export).err()).contains("read-only");
        allowWrites(connection);
        StoragePath file = connections.parseStored(address);
        for (int attempt = 0; attempt < 2; attempt++) {
            InProcessCli.Result result = cli.run(export);
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(TestTable.asFeed(TestSpark.spark().read().parquet(file.toHadoopString())))
                    .containsExactlyInAnyOrderElementsOf(local.sparkFeed(0, local.latest()));
        }
        assertThat(file.parent().orElseThrow().listNames()).containsExactly(file.name());
        assertThat(cli.run("changes", local.path().toString(), "--output", address + ".csv")
                        .err())
                .contains("Only Parquet");
    }
}
