package app.tidemark.changes;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.DeltaInternals;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.TidemarkException;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Gap;
import app.tidemark.model.SchemaChange;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Also the test that fails when an upgrade of Delta changes what {@code DeltaInternals} relies on. */
class ChangeReadingTest {
    @TempDir
    Path root;

    @Test
    void aRangeIsReadAcrossGapsAndTheyCanBeReconstructed() throws IOException {
        TestTable table = TestTable.create(root, "id INT, city STRING", "", "")
                .insert("(1, 'Lima'), (2, 'Oslo'), (2, 'Oslo'), (3, 'Pune')")
                .sql("UPDATE $T SET city = 'Bern' WHERE id IN (1, 3)")
                .feed(true)
                .insert("(4, 'Cork')")
                .feed(false)
                .sql("DELETE FROM $T WHERE id = 1")
                .feed(true)
                .insert("(5, 'Kobe')");
        Map<Path, String> before = table.files();
        VersionRange all = new VersionRange(0, 8);

        assertThat(table.listChanges(ViewKind.RAW, 0, 8)).containsExactly("4 insert 4,Cork", "8 insert 5,Kobe");
        assertThat(table.<List<Gap>>listChanges(
                        all,
                        ChangeQuery.of(ViewKind.RAW),
                        false,
                        list -> list.findings().gaps()))
                .containsExactly(
                        new Gap(new VersionRange(0, 2), FeedCoverage.OFF),
                        new Gap(new VersionRange(5, 6), FeedCoverage.OFF));
        assertThat(table.listChanges(all, ChangeQuery.of(ViewKind.NET), false, ChangeList::warnings))
                .contains(Text.of("remark.netIncomplete"));
        assertThat(table.listChanges(new VersionRange(2, 8), ChangeQuery.of(ViewKind.PAIRED), true, TestTable::texts))
                .containsExactlyInAnyOrder(
                        "2 update 1,Lima > 1,Bern",
                        "2 update 3,Pune > 3,Bern",
                        "4 insert 4,Cork",
                        "6 delete 1,Bern",
                        "8 insert 5,Kobe");
        assertThat(table.files()).isEqualTo(before);
    }

    @Test
    void vacuumedVersionsAreNamedAndTheRestIsReadHoweverOld() throws IOException {
        TestTable table = TestTable.create(root, "id INT")
                .insert("1, 2")
                .sql("UPDATE $T SET id = 3 WHERE id = 1")
                .insert("4")
                .vacuum();
        for (Path file : table.files().keySet()) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(400))));
        }
        DeltaInternals.invalidate(TestSpark.spark(), table.location());
        assertThat(table.listChanges(ViewKind.RAW, 0, 3)).containsExactly("3 insert 4");
        assertThat(table.timeline().gaps(new VersionRange(0, 3), false))
                .containsExactly(new Gap(new VersionRange(1, 2), FeedCoverage.VACUUMED));
        assertProblem(
                "problem.data.vacuumed", () -> TestSpark.CHANGES.rowsAt(table.timeline(), 1, "", new Cancellation()));
    }

    @Test
    void aRenamedColumnStaysOneColumnAndEachRowKeepsItsOwnNames() {
        TestTable table = TestTable.create(
                        root,
                        "id INT, nick STRING, tmp STRING",
                        "",
                        TestTable.MAPPED + ", 'delta.enableTypeWidening' = 'true'")
                .insert("(1, 'a', 'x')")
                .sql(
                        "ALTER TABLE $T RENAME COLUMN nick TO handle",
                        "ALTER TABLE $T DROP COLUMN tmp",
                        "ALTER TABLE $T ADD COLUMN tmp INT",
                        "ALTER TABLE $T ALTER COLUMN id TYPE BIGINT",
                        "UPDATE $T SET handle = 'b', tmp = 7");
        assertThat(table.timeline().commits().stream()
                        .flatMap(commit -> commit.schemaChanges().stream())
                        .map(SchemaChange::inWords))
                .containsExactly(
                        "renamed column nick to handle",
                        "dropped column tmp",
                        "added column tmp (int)",
                        "changed the type of id: int → bigint");
        ChangeQuery named = new ChangeQuery(
                ViewKind.RAW, List.of(), ChangeFilter.NONE.withTyped("handle = 'a'"), Optional.empty(), false);
        table.listChanges(new VersionRange(0, 6), named, false, list -> {
            assertThat(list.columns().names()).containsExactly("id", "handle", "tmp", "tmp (2)");
            return assertThat(list.slice(0, 99).stream()
                            .flatMap(line -> line.row().stream())
                            .map(row -> row.schema().names().get(1)))
                    .containsExactly("nick", "handle");
        });
        assertThat(table.listChanges(ViewKind.NET, 1, 6)).containsExactly("6 insert 1,b,7");
    }

    @Test
    void anOverwriteWithANewSchemaDeletesRowsUnderTheOldOne() {
        TestTable table = TestTable.create(root, "id INT, name STRING").insert("(1, 'a')");
        TestSpark.spark()
                .sql("SELECT 'x' AS id, 2.5D AS price")
                .write()
                .format("delta")
                .mode("overwrite")
                .option("overwriteSchema", true)
                .save(root.toString());
        table.sql("RESTORE TABLE $T TO VERSION AS OF 1");
        assertThat(table.listChanges(ViewKind.RAW, 0, 3))
                .containsExactly("1 insert 1,a", "2 delete 1,a", "2 insert x,2.5", "3 delete x,2.5", "3 insert 1,a");
        assertThat(table.listChanges(ViewKind.NET, 2, 3)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"meus dados 表", "a%20b#c+d", "[x]{y,z}", "back`tick's ${env}", "orders@v1"})
    void aFolderMayHaveAnyName(String name) {
        TestTable table = TestTable.create(root.resolve(name), "id INT, part STRING", "part", TestTable.FEED_ON)
                .insert("(1, 'a/b=c%'), (2, NULL)")
                .sql("DELETE FROM $T WHERE id = 1");
        assertThat(LocalFiles.namesIn(root)).containsExactly(name);
        assertThat(table.listChanges(ViewKind.RAW, 0, 2))
                .containsExactlyInAnyOrder("1 insert 1,a/b=c%", "1 insert 2,null", "2 delete 1,a/b=c%");
        try (TableRows rows = TestSpark.CHANGES.rowsAt(table.timeline(), 1, "id > 1", new Cancellation())) {
            assertThat(TestTable.texts(rows.list("", Optional.empty(), new Cancellation())))
                    .containsExactly("1 insert 2,null");
        }
    }

    @Test
    void aTableReplacedAtTheSamePathGivesTheNewTablesRows() {
        TestTable first = TestTable.create(root.resolve("t"), "id INT").insert("1");
        Timeline before = first.timeline();
        assertThat(first.listChanges(ViewKind.RAW, 0, 1)).containsExactly("1 insert 1");
        TestTable.create(root.resolve("other"), "name STRING").insert("'new'");
        LocalFiles.deleteTree(first.path());
        assertThat(root.resolve("other").toFile().renameTo(first.path().toFile()))
                .isTrue();
        assertThat(first.timeline().isContinuationOf(before)).isFalse();
        assertThat(first.listChanges(ViewKind.RAW, 0, 1)).containsExactly("1 insert new");
    }

    @Test
    void aDamagedDataFileIsNamed() throws IOException {
        TestTable table = TestTable.create(root, "id INT").insert("1");
        Path file = table.files().keySet().stream()
                .filter(path -> path.toString().endsWith(".parquet"))
                .findFirst()
                .orElseThrow();
        Files.write(file, new byte[(int) Files.size(file)]);
        TidemarkException problem = ExceptionTranslator.translate(
                catchThrowableOfType(Exception.class, () -> table.listChanges(ViewKind.RAW, 0, 1)));
        assertThat(problem.code().messageKey()).isEqualTo("problem.file.unreadable");
        assertThat(problem.summary()).contains(file.getFileName().toString());
    }
}
