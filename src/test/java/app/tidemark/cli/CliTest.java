package app.tidemark.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.InProcessCli;
import app.tidemark.testing.InProcessCli.Result;
import app.tidemark.testing.TestTable;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CliTest {
    private Path root;
    private String table;

    @BeforeAll
    void writeATableWithAGap(@TempDir Path folder) {
        root = folder;
        table = TestTable.create(root.resolve("my orders"), "id INT, city STRING")
                .insert("(1, 'Lima'), (2, '')")
                .sql("UPDATE $T SET city = 'Kobe' WHERE id = 1")
                .feed(false)
                .sql("DELETE FROM $T WHERE id = 2")
                .feed(true)
                .insert("(3, NULL)")
                .path()
                .toString();
    }

    private Result run(String... arguments) {
        return new InProcessCli(root).run(arguments);
    }

    private static List<String> fields(Result result, String... names) throws IOException {
        List<String> rows = new ArrayList<>();
        for (String line : result.out()) {
            JsonNode json = new ObjectMapper().readTree(line);
            rows.add(Stream.of(names)
                    .map(name -> json.at("/" + name).asText())
                    .collect(joining(" "))
                    .strip());
        }
        return rows;
    }

    @Test
    void withNoCommandItOpensTheWindow() {
        assertThat(run().out()).containsExactly("window Optional.empty");
        assertThat(run("@orders").out()).containsExactly("window Optional[@orders]");
        assertThat(run("--version").out()).containsExactly("Tidemark 1.2.3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"history", "changes", "feed", "tail", "checkpoint", "playground"})
    void everyCommandHasItsHelp(String verb) {
        assertThat(String.join("\n", run("--help").out())).containsPattern(verb + " +[A-Z]");
        assertThat(run(verb, "--help").out()).first().asString().startsWith("Usage: tidemark " + verb);
    }

    @Test
    void historyListsEachVersionsFeed() throws IOException {
        Result result = run("History", "\"" + table + "/\"", "--FORMAT", "JSONL");
        assertThat(fields(result, "version", "feed"))
                .containsExactly(
                        "0 recorded", "1 recorded", "2 recorded", "3 off", "4 off", "5 recorded", "6 recorded");
        String time = fields(result, "timestamp").get(2);
        assertThat(fields(run("changes", table, "--from", time, "--to", time, "--format", "jsonl"), "_commit_version"))
                .containsExactly("2", "2");
    }

    @Test
    void changesPrintsEveryReadableRowAndNamesTheRest() {
        Result result = run("changes", table, "--format", "csv");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out())
                .extracting(line -> line.substring(0, line.lastIndexOf(',')))
                .containsExactly(
                        "id,city,_change_type,_commit_version",
                        "1,Lima,insert,1",
                        "2,\"\",insert,1",
                        "1,Lima,update_preimage,2",
                        "1,Kobe,update_postimage,2",
                        "3,,insert,6");
        assertThat(result.err()).contains("versions 3–4: the feed was off", "--reconstruct");
    }

    @Test
    void changesHasItsViewsFiltersAndFiles() throws IOException {
        Result net = run(
                "changes",
                table,
                "--view",
                "net",
                "--key",
                "ID",
                "--from",
                "v2",
                "--reconstruct",
                "--where",
                "id < 3",
                "--format",
                "jsonl");
        assertThat(net.status()).isZero();
        assertThat(fields(net, "kind", "before/city", "after/city", "_reconstructed"))
                .containsExactly("update Lima Kobe", "delete   true");
        assertThat(run("changes", table, "--view", "paired", "--to", "2").out())
                .contains("update        2   1  Lima → Kobe");
        Path file = root.resolve("out.jsonl");
        assertThat(run("changes", table, "--to", "2", "--output", file.toString()))
                .isEqualTo(new Result(0, List.of(), ""));
        assertThat(Files.readAllLines(file)).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "changes $T --from 3 --to 1|2|Swap the two ends",
                "changes $T --to 99|1|from 0 to 6",
                "changes $T --from 01/02/2026|2|2026-02-01 or 2026-01-02",
                "changes $T --key town|2|id, city",
                "changes $T --where town=1|2|`town`",
                "changes $T --format xml|2|table, csv or jsonl",
                "changes $T --output a.xls|2|.csv",
                "changes|2|--help",
                "histroy $T|2|not a verb",
                "history $T/_delta_log|1|Open",
                "history $T/../nope|1|does not exist",
                "feed $T maybe|2|neither on nor off",
                "tail $T --max-files 0|2|from 1 up",
                "tail $T --mirror-to x|2|--key",
                "tail $T --from 99|1|from 0 to 6",
                "tail $T --checkpoint $T/c|1|inside the table",
                "playground $T|1|already holds"
            })
    void badInputGetsItsCauseAndTheNextStepAndPrintsNothing(String line, int status, String words) {
        Result result = run(Stream.of(line.split(" "))
                .map(word -> word.replace("$T", table))
                .toArray(String[]::new));
        assertThat(result.err()).contains(words);
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out()).isEmpty();
    }

    @Test
    void feedWritesOnlyOnceItIsConfirmed() {
        String plain =
                TestTable.create(root.resolve("plain"), "id INT", "", "").path().toString();
        Result unconfirmed = run("feed", plain, "on");
        assertThat(unconfirmed.status()).isEqualTo(1);
        assertThat(unconfirmed.err()).contains("one-way", "--yes");
        assertThat(run("feed", plain).out()).containsExactly("off");
        assertThat(new InProcessCli(root)
                        .runWithInput("y\n", new ByteArrayOutputStream(), "feed", plain, "ON")
                        .out())
                .containsExactly("on");
        assertThat(run("feed", plain, "off", "--yes").out()).containsExactly("off");
    }

    @Test
    void tailGoesOnFromItsCheckpointAndCountsNoRowThatCouldNotBePrinted() throws IOException {
        String checkpoint = root.resolve("checkpoint").toString();
        String[] tail = {
            "tail", table, "--from", "0", "--until-caught-up", "--checkpoint", checkpoint, "--format", "jsonl"
        };
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThat(new InProcessCli(root).runWithInput("", closed, tail).status())
                .isEqualTo(1);

        Result first = run(tail);
        assertThat(first.status()).isEqualTo(3);
        assertThat(fields(first, "_commit_version")).containsExactly("1", "1", "2", "2", "6");
        assertThat(run(tail)).extracting(Result::status, Result::out).containsExactly(0, List.of());
        assertThat(fields(
                        run("checkpoint", checkpoint, "--table", table, "--format", "jsonl"),
                        "last_version",
                        "versions_behind"))
                .containsExactly("6 0");
    }

    @Test
    void aTailThatWritesAsksAtAGapAndResumesWithoutBeingGivenACheckpoint() {
        List<String> mirror = List.of(
                "tail",
                table,
                "--from",
                "0",
                "--until-caught-up",
                "--mirror-to",
                root.resolve("copy").toString(),
                "--key",
                "id",
                "--verify");
        Result stopped = run(mirror.toArray(String[]::new));
        assertThat(stopped.status()).isEqualTo(1);
        assertThat(stopped.err()).contains("versions 3–4", "--skip-gaps");
        assertThat(run(Stream.concat(mirror.stream(), Stream.of("--skip-gaps")).toArray(String[]::new)))
                .extracting(Result::status, Result::out)
                .containsExactly(3, List.of("The mirror equals version 6 of the source: 2 rows."));
    }

    @Test
    void aTimeAtWhichNothingWasCommittedGivesAnEmptyResult() throws IOException {
        HandWrittenLog quiet = new HandWrittenLog(root.resolve("quiet"));
        for (String day : List.of("2024-01-01", "2024-03-01")) {
            Instant time = Instant.parse(day + "T12:00:00Z");
            quiet.commit(
                    HandWrittenLog.info("WRITE", time),
                    HandWrittenLog.PROTOCOL,
                    HandWrittenLog.metadata("\"delta.enableChangeDataFeed\":\"true\""));
        }
        String path = quiet.table().toString();
        for (Result result : List.of(
                run("changes", path, "--from", "1h ago", "--format", "csv"),
                run("changes", path, "--from", "20240201", "--to", "2024年2月2日", "--format", "csv"))) {
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(result.out()).containsExactly("id,_change_type,_commit_version,_commit_timestamp");
            assertThat(result.err()).contains("Nothing was committed");
        }
        assertThat(run(
                                "changes",
                                path,
                                "--from",
                                "1h ago",
                                "--view",
                                "net",
                                "--output",
                                root.resolve("quiet.jsonl").toString())
                        .status())
                .isZero();
        assertThat(root.resolve("quiet.jsonl")).isEmptyFile();
        assertThat(run("changes", path, "--from", "2999-01-01").status()).isEqualTo(1);
    }

    @Test
    void aColumnsNameMayBeInDoubleQuotes() throws IOException {
        assertThat(fields(run("changes", table, "--where", "\"city\" = 'Kobe'", "--format", "jsonl"), "id"))
                .containsExactly("1");
    }
}
