package app.tidemark.storage.remote;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "s3://lake/a/b, s3://lake/a/b",
        "abfss://My_Space@onelake.dfs.fabric.microsoft.com/a.Lakehouse/Tables/t, abfss://my_space@onelake.dfs.fabric.microsoft.com/a.Lakehouse/Tables/t",
        "https://onelake.dfs.fabric.microsoft.com/my_space/a.Lakehouse/Tables/t, abfss://my_space@onelake.dfs.fabric.microsoft.com/a.Lakehouse/Tables/t",
        "https://westus-onelake.blob.fabric.microsoft.com/0a-1b/2c/Tables/t, abfss://0a-1b@westus-onelake.dfs.fabric.microsoft.com/2c/Tables/t",
        "S3A://Lake/a/B/, s3://lake/a/B",
        "s3n:/lake//a/./c/../b, s3://lake/a/b",
        "s3:\\\\lake\\a\\b, s3://lake/a/b",
        "abfs://box@acct.dfs.core.windows.net/t, abfss://box@acct.dfs.core.windows.net/t",
        "wasbs://box@acct.blob.core.windows.net/t/, abfss://box@acct.dfs.core.windows.net/t",
        "https://acct.dfs.core.windows.net/box/t, abfss://box@acct.dfs.core.windows.net/t"
    })
    void everySpellingOfAPlaceIsOneAddress(String typed, String clean) {
        assertThat(Address.parse(typed)).get().hasToString(clean);
    }

    @ParameterizedTest
    @CsvSource({
        "s3://, problem.address.bucket",
        "s3://two words/t, problem.address.bucket",
        "abfss://box/t, problem.address.container",
        "https://onelake.dfs.fabric.microsoft.com/My%20Space/a.Lakehouse, problem.address.workspace",
        "s3://id:hunter2@lake/t, problem.address.secret",
        "https://acct.blob.core.windows.net/box/t?sv=1&sig=hunter2, problem.address.secret"
    })
    void aFaultyAddressIsRefusedAndNoSecretIsRepeated(String typed, String problem) {
        assertThat(assertProblem(problem, () -> Address.parse(typed)).fullMessage())
                .doesNotContain("hunter2");
    }

    @Test
    void aLocalPathIsNoAddress() {
        assertThat(Stream.of("/data/s3/t", "C:\\s3\\t", "s3").map(Address::parse))
                .allMatch(Optional::isEmpty);
    }

    @Test
    void aFolderContainsWholeNamesOnly() {
        Address folder = Address.parse("s3://lake/a").orElseThrow();

        assertThat(Stream.of("s3://lake/a", "s3://lake/a/b", "s3://lake/ab", "s3://pond/a")
                        .map(text -> folder.contains(Address.parse(text).orElseThrow())))
                .containsExactly(true, true, false, false);
    }

    @Test
    void anEndpointIsHttpsUnlessItSaysOtherwise() {
        assertThat(Stream.of("Store.Example:9000/", " \"HTTP://localhost:9000\" ", "")
                        .map(EndpointParser::parse))
                .containsExactly("https://store.example:9000", "http://localhost:9000", "");
        assertThat(assertProblem("problem.endpoint", () -> EndpointParser.parse("https://me:hunter2@store.example"))
                        .fullMessage())
                .doesNotContain("hunter2");
    }
}
