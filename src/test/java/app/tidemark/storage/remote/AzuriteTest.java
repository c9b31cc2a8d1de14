package app.tidemark.storage.remote;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.model.ViewKind;
import app.tidemark.testing.Azurite;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AzuriteTest extends RemoteFixture {
    private Azurite azurite;
    private TestTable small;

    @BeforeAll
    void startAzurite() {
        azurite = new Azurite(root);
        small = TestTable.create(root.resolve("small"), "id INT").insert("1").insert("2");
    }

    @AfterAll
    void stopAzurite() throws IOException {
        azurite.close();
        assertThat(Files.readString(Path.of(System.getProperty("tidemark.logs"), "tidemark.log")))
                .doesNotContain(azurite.accountKey())
                .doesNotContainPattern("sig=(?!X+\\b)\\S");
    }

    private Connection connect(String container, Connection.SignIn way, String key) {
        return connect(Azurite.addressOf(container), azurite.endpoint(), way, Secret.parse("", key, ""));
    }

    @Test
    void anAwkwardTableReadsAsItDoesLocallyByAccountKey() throws Exception {
        TestTable local = awkward("awkward");
        connect(
                "awkward",
                Connection.SignIn.ACCOUNT_KEY,
                "AccountName=lake;AccountKey=" + azurite.accountKey() + ";EndpointSuffix=core.windows.net");
        assertReadsAsLocal(local, azurite.copy(local.path(), "awkward", "my lake/orders"));
        // The copy was made with a SAS.
        assertThat(azurite.writes())
                .filteredOn(line -> line.contains("/awkward"))
                .isNotEmpty()
                .allMatch(line -> line.contains("sig="));
    }

    @Test
    void aSasThatCanOnlyReadAndListIsEnough() throws Exception {
        connect("shared", Connection.SignIn.SAS, "?" + azurite.sas("rl", Duration.ofHours(1)));
        TestTable remote = open(azurite.copy(small.path(), "shared", "t"));
        assertThat(remote.listChanges(ViewKind.RAW, 0, 2)).containsExactly("1 insert 1", "2 insert 2");
        assertThat(remote.rows()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void theSwitchWorksOnceWritesAreAllowed() throws Exception {
        String address = azurite.copy(small.path(), "writes", "t");
        Connection connection = connect("writes", Connection.SignIn.ACCOUNT_KEY, azurite.accountKey());
        assertThat(cli.run("feed", address, "off", "--yes").err()).contains("read-only");
        allowWrites(connection);
        InProcessCli.Result switched = cli.run("feed", address, "off", "--yes");
        assertThat(switched.out()).as(switched.err()).containsExactly("off");
    }

    @Test
    void aParquetExportReplacesItsBlobAndLeavesNoDraft() throws Exception {
        azurite.copy(small.path(), "exports", "t");
        Connection connection = connect("exports", Connection.SignIn.ACCOUNT_KEY, azurite.accountKey());
        assertExportsParquet(small, connection, Azurite.addressOf("exports") + "/out/a b.parquet");
    }

    @Test
    void eachRefusalHasItsOwnMessage() throws Exception {
        String address = azurite.copy(small.path(), "refusals", "t");

        Map<String, String> expected = Map.of(
                "bm90IHRoZSBrZXk=",
                "problem.store.credentials",
                "not even Base64",
                "problem.store.credentials",
                azurite.sas("w", Duration.ofHours(1)),
                "problem.store.denied",
                azurite.sas("rl", Duration.ofHours(-1)),
                "problem.store.expired");
        expected.forEach((key, problem) -> {
            Connection connection = connect(
                    "refusals", key.contains("sig=") ? Connection.SignIn.SAS : Connection.SignIn.ACCOUNT_KEY, key);
            assertThat(assertProblem(problem, () -> open(address).timeline()).fullMessage())
                    .doesNotContain(key);
            connections.remove(connection);
        });
        connect("absent", Connection.SignIn.ACCOUNT_KEY, azurite.accountKey());
        assertProblem("problem.store.bucket", () -> open(Azurite.addressOf("absent") + "/t"));
    }
}
