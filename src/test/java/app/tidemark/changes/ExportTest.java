package app.tidemark.changes;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.export.TabSeparatedText;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ExportTest {
    private TestTable table;

    @BeforeAll
    void writeEveryType(@TempDir Path root) {
        table = TestTable.create(
                        root,
                        "id BIGINT, `unit.price` DECIMAL(38, 10), `=name` STRING, ratio FLOAT, day DATE, at TIMESTAMP, wall TIMESTAMP_NTZ, blob BINARY,"
                                + " tags ARRAY<STRING>, attrs MAP<INT, DOUBLE>, addr STRUCT<`the city`: STRING, ok: BOOLEAN>, doc VARIANT",
                        "",
                        TestTable.MAPPED)
                .sql(
                        "INSERT INTO $T SELECT 9223372036854775807, 1234567890123456789012345678.0123456789, '=1+2', float('NaN'), DATE'0001-01-01', TIMESTAMP'1969-12-31 23:59:59.999999Z',"
                                + " TIMESTAMP_NTZ'2018-11-04 00:30:00', X'00FF10', array('a', NULL), map(1, double('-Infinity')), struct('São \"P\", 😀', true), parse_json('{\"a\":[1.50]}')",
                        "UPDATE $T SET `=name` = '', ratio = -0.1")
                .feed(false);
    }

    private Path export(Path file, ViewKind view, long to) {
        return table.listChanges(new VersionRange(1, to), ChangeQuery.of(view), false, list -> {
            TestSpark.CHANGES.export(
                    list,
                    ReportSubject.named("t"),
                    new ExportFile(file, OutputFormat.ofFile(file.toString()).orElseThrow(), true),
                    new Cancellation(),
                    rows -> {});
            return file;
        });
    }

    @Test
    void jsonKeepsEveryValueExactly(@TempDir Path out) throws IOException {
        assertThat(Files.readString(export(out.resolve("a.jsonl"), ViewKind.RAW, 1)))
                .startsWith("""
                {"id":9223372036854775807,"unit.price":1234567890123456789012345678.0123456789,"=name":"=1+2","ratio":"NaN","day":"0001-01-01",\
                "at":"1969-12-31T23:59:59.999999Z","wall":"2018-11-04T00:30:00.000000","blob":"AP8Q","tags":["a",null],"attrs":{"1":"-Infinity"},\
                "addr":{"the city":"São \\"P\\", 😀","ok":true},"doc":{"a":[1.5]},"_change_type":"insert","_commit_version":1,"_commit_timestamp":"2""");
        assertThat(Files.readAllLines(export(out.resolve("b.jsonl"), ViewKind.PAIRED, 2))
                        .get(1))
                .startsWith("{\"kind\":\"update\",\"version\":2,\"before\":{")
                .endsWith("\"changed\":[\"=name\",\"ratio\"]}");
    }

    @Test
    void csvOpensAsUtf8AndAFormulaStaysText(@TempDir Path out) throws IOException {
        List<String> lines = Files.readAllLines(export(out.resolve("a.CSV"), ViewKind.RAW, 2));
        assertThat(lines.get(0)).startsWith("\uFEFFid,unit.price,'=name,ratio,");
        assertThat(lines.get(1))
                .contains(",'=1+2,NaN,", ",\"{\"\"the city\"\":\"\"São \\\"\"P\\\"\", 😀\"\",\"\"ok\"\":true}\",");
        assertThat(lines.get(3)).contains(",\"\",-0.1,");
        assertThat(TabSeparatedText.of(List.of(Arrays.asList("@x", " +1", null, "a\tb", -5L))))
                .isEqualTo("'@x\t' +1\t\t\"a\tb\"\t-5");
    }

    @Test
    void parquetKeepsTheTablesOwnTypes(@TempDir Path out) {
        Dataset<Row> raw = TestSpark.spark()
                .read()
                .parquet(export(out.resolve("raw.parquet"), ViewKind.RAW, 1).toString())
                .drop(ChangeRow.FEED_COLUMNS.toArray(String[]::new));
        Dataset<Row> original = table.query("SELECT * FROM $T VERSION AS OF 1");
        assertThat(raw.schema().catalogString()).isEqualTo(original.schema().catalogString());
        assertThat(raw.toJSON().collectAsList()).isEqualTo(original.toJSON().collectAsList());
        Dataset<Row> paired = TestSpark.spark()
                .read()
                .parquet(export(out.resolve("paired.parquet"), ViewKind.PAIRED, 2)
                        .toString());
        assertThat(paired.selectExpr("kind", "before.`=name`", "after.ratio", "size(changed)")
                        .collectAsList())
                .extracting(row -> row.mkString("|"))
                .containsExactly("insert|null|NaN|0", "update|=1+2|-0.1|2");
    }

    @Test
    void skippedVersionsAreNamedBesideTheExportForAsLongAsItLacksThem(@TempDir Path out) {
        export(out.resolve("a.csv"), ViewKind.RAW, 3);
        assertThat(out.resolve("a.csv.skipped.txt")).hasContent("Skipped version 3: the feed was off.");
        export(out.resolve("a.csv"), ViewKind.RAW, 2);
        assertThat(LocalFiles.namesIn(out)).containsExactly("a.csv");
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "PARQUET"})
    void aCancelledExportLeavesTheOldFileAndNothingElse(OutputFormat format, @TempDir Path out) throws IOException {
        Path file = Files.writeString(out.resolve("a"), "old");
        Cancellation cancellation = new Cancellation();
        table.listChanges(
                new VersionRange(1, 2),
                ChangeQuery.of(ViewKind.RAW),
                false,
                list -> assertThatThrownBy(() -> TestSpark.CHANGES.export(
                                list,
                                ReportSubject.named("t"),
                                new ExportFile(file, format, true),
                                cancellation,
                                rows -> cancellation.cancel()))
                        .isInstanceOf(CancellationException.class));
        assertThat(file).hasContent("old");
        assertThat(LocalFiles.namesIn(out)).containsExactly("a");
    }

    @Test
    void nothingIsExportedIntoATable() {
        assertProblem(
                "problem.insideTable",
                () -> new ExportFile(table.path().resolve("a.parquet"), OutputFormat.PARQUET, true));
    }
}
