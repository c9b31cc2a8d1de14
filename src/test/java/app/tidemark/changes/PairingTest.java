package app.tidemark.changes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.pair.MergeKeyParser;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ColumnType;
import app.tidemark.model.Commit;
import app.tidemark.model.FeedCoverage;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Protocol;
import app.tidemark.model.Schema;
import app.tidemark.model.TableDefinition;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.storage.LocalFiles;
import app.tidemark.testing.HandWrittenLog;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairingTest {
    @TempDir
    Path root;

    private record Outcome(List<String> lines, Pairing pairing) {}

    private static Outcome paired(TestTable table, String... key) {
        ChangeQuery query = new ChangeQuery(ViewKind.PAIRED, List.of(key), ChangeFilter.NONE, Optional.empty(), false);
        return table.listChanges(
                VersionRange.of(table.latest()),
                query,
                false,
                list -> new Outcome(
                        TestTable.texts(list).stream()
                                .map(line -> line.substring(2))
                                .toList(),
                        list.findings().commits().get(0).updates().orElseThrow().pairing()));
    }

    /** A commit as another writer makes it: one change file, with its images in the given order. */
    private TestTable foreign(String operation, String predicate, String... images) throws IOException {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, line INT, qty INT");
        String values = Stream.of(images)
                .map(image -> "(" + image.substring(1)
                        + (image.startsWith("-") ? ", 'update_preimage')" : ", 'update_postimage')"))
                .collect(joining(", "));
        Path folder = table.path().resolve("_change_data");
        TestSpark.spark()
                .sql("SELECT * FROM VALUES " + values + " AS v(id, line, qty, _change_type)")
                .coalesce(1)
                .write()
                .parquet(folder.toString());
        String name = LocalFiles.namesIn(folder).stream()
                .filter(file -> file.endsWith(".parquet"))
                .findFirst()
                .orElseThrow();
        new HandWrittenLog(table.path())
                .commit(
                        "{\"commitInfo\":{\"timestamp\":1,\"operation\":\"" + operation
                                + "\",\"engineInfo\":\"delta-rs\",\"operationParameters\":{\"mergePredicate\":\""
                                + predicate + "\"}}}",
                        "{\"cdc\":{\"path\":\"_change_data/" + name + "\",\"partitionValues\":{},\"size\":"
                                + Files.size(folder.resolve(name)) + ",\"dataChange\":false}}");
        return table;
    }

    @Test
    void anUpdateThatShiftsTheKeyIsPairedByTheWritersOrderUnlessTheUserSetsAKey() {
        TestTable table = TestTable.create(root, "id INT, shelf STRING")
                .insert("(1, 'A'), (2, 'A'), (3, 'B')")
                .sql("UPDATE $T SET id = id + 1");
        assertThat(paired(table))
                .isEqualTo(new Outcome(
                        List.of("update 1,A > 2,A", "update 2,A > 3,A", "update 3,B > 4,B"),
                        new Pairing(Pairing.Evidence.WRITER_ORDER, List.of(), 0)));
        assertThat(paired(table, "id").lines())
                .containsExactlyInAnyOrder("unpaired 1,A", "unchanged 2,A > 2,A", "update 3,B > 3,A", "unpaired 4,B");
        assertThat(paired(table, "shelf").pairing().duplicateKeys()).isEqualTo(1);
    }

    @Test
    void rowsThatTradePartitionsAreNotPairedWithTheirNeighbours() {
        TestTable table = TestTable.create(root, "id INT, part STRING", "part", TestTable.FEED_ON)
                .insert("(1, 'a'), (2, 'b'), (3, 'a'), (4, 'b')")
                .sql("UPDATE $T SET part = IF(part = 'a', 'b', 'a')");
        assertThat(paired(table).lines())
                .containsExactlyInAnyOrder(
                        "update 1,a > 1,b", "update 2,b > 2,a", "update 3,a > 3,b", "update 4,b > 4,a");
    }

    @Test
    void groupedImagesArePairedByTheColumnsThatNoRowChanged() throws IOException {
        Outcome outcome = paired(foreign("UPDATE", "", "-1,1,5", "-1,2,5", "-2,1,5", "+2,1,8", "+1,1,6", "+1,2,7"));
        assertThat(outcome.lines())
                .containsExactly("update 1,1,5 > 1,1,6", "update 1,2,5 > 1,2,7", "update 2,1,5 > 2,1,8");
        assertThat(outcome.pairing()).isEqualTo(new Pairing(Pairing.Evidence.UNIQUE_COLUMNS, List.of("id", "line"), 0));
    }

    @Test
    void twoColumnsThatEachLookLikeTheKeyLeaveTheImagesUnpaired() throws IOException {
        Outcome outcome = paired(foreign("UPDATE", "", "-1,0,5", "-2,0,6", "+1,0,6", "+2,0,5"));
        assertThat(outcome.lines()).hasSize(4).allMatch(line -> line.startsWith("unpaired"));
        assertThat(outcome.pairing().evidence()).isEqualTo(Pairing.Evidence.NONE);
    }

    @Test
    void theMergeConditionChoosesBetweenTwoPossibleKeys() throws IOException {
        Outcome outcome = paired(
                foreign("MERGE", "target.id = source.id AND target.line > 0", "-1,0,5", "-2,0,6", "+1,0,6", "+2,0,5"));
        assertThat(outcome)
                .isEqualTo(new Outcome(
                        List.of("update 1,0,5 > 1,0,6", "update 2,0,6 > 2,0,5"),
                        new Pairing(Pairing.Evidence.MERGE_CONDITION, List.of("id"), 0)));
    }

    @Test
    void aPostimageWithNoPreimageShiftsNoPair() throws IOException {
        assertThat(paired(foreign("UPDATE", "", "+9,0,1", "-1,0,5", "+1,0,6", "-2,0,5", "+2,0,7"))
                        .lines())
                .containsExactly("unpaired 9,0,1", "update 1,0,5 > 1,0,6", "update 2,0,5 > 2,0,7");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "((id = id) AND (line <=> line))|id,line",
                "t.`id` = s.order_id|id",
                "(cast(id as bigint) = id)|id",
                "(id = line)|",
                "((id = id) OR (line = line))|",
                "(id > id)|"
            })
    void aKeyIsTakenOnlyFromAPlainCondition(String predicate, String key) {
        Schema schema =
                new Schema(List.of(new Field("id", ColumnType.of("int")), new Field("line", ColumnType.of("int"))));
        Commit commit = new Commit(
                1,
                Instant.EPOCH,
                Instant.EPOCH,
                "MERGE",
                predicate,
                "",
                "",
                FeedCoverage.RECORDED,
                Commit.FileSummary.NONE,
                ChangeCounts.NONE,
                false,
                new TableDefinition(
                        "", schema, "{}", false, List.of(), Map.of(), new Protocol(1, 4, Set.of(), Set.of())),
                List.of());
        assertThat(String.join(",", new Schema(MergeKeyParser.parse(commit)).names()))
                .isEqualTo(Objects.toString(key, ""));
    }
}
