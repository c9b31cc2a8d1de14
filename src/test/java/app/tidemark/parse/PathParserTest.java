package app.tidemark.parse;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.storage.LocalPath;
import app.tidemark.storage.TableLocator;
import app.tidemark.storage.TableRef;
import app.tidemark.testing.HandWrittenLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PathParserTest {
    @TempDir
    Path root;

    @Test
    void everyUsualWayToGiveAPathFindsTheSameTable() throws IOException {
        Path table = HandWrittenLog.start(root.resolve("My Data+é/Orders")).path();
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
                .allSatisfy(typed -> assertThat(TableLocator.require(new LocalPath(PathParser.toOpen(typed))))
                        .isEqualTo(TableRef.local(table)));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anExactPathIsPreferredAndAnAmbiguousCaseIsNotGuessed() throws IOException {
        Path odd = Files.createDirectory(root.resolve("a\\ b"));
        Files.createDirectory(root.resolve("a b"));
        Files.createDirectory(root.resolve("A B"));
        Path spaced = Files.createDirectory(root.resolve("c d"));
        assertThat(PathParser.toOpen(odd.toString())).isEqualTo(odd);
        assertThat(PathParser.toOpen(root + "/c\\ d")).isEqualTo(spaced);
        assertProblem("problem.path.case", () -> PathParser.toOpen(root + "/A b"));
    }

    @Test
    void aTildeIsTheHomeFolder() {
        assertThat(PathParser.toCreate("~/lake")).isEqualTo(Path.of(System.getProperty("user.home"), "lake"));
    }

    @Test
    void anAddressIsRefusedWithoutRepeatingItsSecret() {
        assertThat(assertProblem("problem.address.secret", () -> PathParser.toOpen("s3a://key:hunter2@bucket/t"))
                        .fullMessage())
                .doesNotContain("hunter2");
        assertThat(assertProblem("problem.path.remote", () -> PathParser.toOpen("ftp://me:hunter2@host/t"))
                        .fullMessage())
                .doesNotContain("hunter2");
        assertProblem("problem.path.notLocal", () -> PathParser.toCreate("s3://bucket/out.csv"));
        assertProblem("problem.path.empty", () -> PathParser.toOpen(" \"\" "));
        assertProblem("problem.path.long", () -> PathParser.toOpen("a".repeat(40_000)));
    }
}
