package app.tidemark.storage;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.WrittenLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TypedPathTest {
    @TempDir
    Path root;

    @Test
    void everyUsualWayToGiveAPathFindsTheSameTable() throws IOException {
        Path table = WrittenLog.start(root.resolve("My Data+é/Orders")).table().path();
        String plain = table.toString();
        List<String> spellings = List.of(
                "\"" + plain + "\"",
                " '" + plain + "'\n",
                plain + "/",
                "“" + plain + "”",
                "\u202a" + plain,
                table.toUri().toString(),
                "delta.`" + plain + "`",
                "file:" + plain,
                plain.replace('/', '\\'),
                plain.replace("My Data+é", "my data+É").replace("Orders", "ORDERS"),
                plain + "/../Orders");
        assertThat(spellings)
                .allSatisfy(typed -> assertThat(
                                TableLocator.require(TypedPath.toOpen(typed)).path())
                        .isEqualTo(table));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anExactPathIsPreferredAndAnAmbiguousCaseIsNotGuessed() throws IOException {
        Path odd = Files.createDirectory(root.resolve("a\\ b"));
        Files.createDirectory(root.resolve("a b"));
        Files.createDirectory(root.resolve("A B"));
        Path spaced = Files.createDirectory(root.resolve("c d"));
        assertThat(TypedPath.toOpen(odd.toString())).isEqualTo(odd);
        assertThat(TypedPath.toOpen(root + "/c\\ d")).isEqualTo(spaced);
        assertProblem("problem.path.case", () -> TypedPath.toOpen(root + "/A b"));
    }

    @Test
    void aTildeIsTheHomeFolder() {
        assertThat(TypedPath.toCreate("~/lake")).isEqualTo(Path.of(System.getProperty("user.home"), "lake"));
    }

    @Test
    void anAddressIsRefusedWithoutRepeatingItsSecret() {
        assertThat(assertProblem("problem.address.secret", () -> TypedPath.toOpen("s3a://key:hunter2@bucket/t"))
                        .inFull())
                .doesNotContain("hunter2");
        assertThat(assertProblem("problem.path.remote", () -> TypedPath.toOpen("ftp://me:hunter2@host/t"))
                        .inFull())
                .doesNotContain("hunter2");
        assertProblem("problem.path.notLocal", () -> TypedPath.toCreate("s3://bucket/out.csv"));
        assertProblem("problem.path.empty", () -> TypedPath.toOpen(" \"\" "));
        assertProblem("problem.path.long", () -> TypedPath.toOpen("a".repeat(40_000)));
    }
}
