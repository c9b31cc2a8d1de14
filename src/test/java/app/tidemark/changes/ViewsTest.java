package app.tidemark.changes;

import static app.tidemark.testing.ErrorAssertions.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.changes.view.ChangeSequence;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.i18n.Text;
import app.tidemark.model.ChangeCounts;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.ColumnProfile;
import app.tidemark.model.Line;
import app.tidemark.model.ValueDiff;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ViewsTest {
    private static final VersionRange ALL = new VersionRange(0, 6);

    private TestTable table;
    private RangeLoader loader;

    @BeforeAll
    void writeAHistory(@TempDir Path root) {
        table = TestTable.create(root, "id INT, status STRING, amount INT")
                .sql(
                        "INSERT INTO $T SELECT CAST(id AS INT), 'new', CAST(id AS INT) FROM range(1, 501, 1, 1)",
                        "UPDATE $T SET status = 'Paid' WHERE id <= 3",
                        "MERGE INTO $T t USING (SELECT id FROM range(2, 5)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = IF(t.id = 4, 4, NULL)",
                        "UPDATE $T SET id = 900, status = 'new' WHERE id = 2",
                        "UPDATE $T SET status = 'new' WHERE id = 1",
                        "DELETE FROM $T WHERE id IN (3, 500)");
        loader = TestSpark.CHANGES.newLoader();
    }

    @AfterAll
    void close() {
        loader.close();
    }

    private ChangeList list(ViewKind view, VersionRange range, ChangeFilter filter, ChangeQuery.Sort sort) {
        return loader.load(
                new RangeLoader.Selection(table.timeline(), range, false),
                new ChangeQuery(view, List.of(), filter, Optional.ofNullable(sort), true),
                new Cancellation(),
                RangeLoader.Listener.NONE);
    }

    private List<String> paired(ChangeFilter filter) {
        return TestTable.texts(list(ViewKind.PAIRED, ALL, filter, null));
    }

    @Test
    void pagesOfAnySizeAddUpToTheWholeList() {
        ChangeList list =
                list(ViewKind.PAIRED, ALL, ChangeFilter.NONE.withHidden(Set.of(ChangeOperation.DELETE)), null);
        List<Line> whole = list.slice(0, 9_999);
        assertThat(whole).hasSize((int) list.size()).hasSize(508 + 5);
        for (int size : List.of(1, 2, 7, 32)) {
            assertThat(IntStream.iterate(0, from -> from < list.size(), from -> from + size)
                            .mapToObj(from -> list.slice(from, size))
                            .flatMap(List::stream))
                    .containsExactlyElementsOf(whole);
        }
    }

    @Test
    void rowsRewrittenUnchangedAreCountedApartAndCanBeHidden() {
        ChangeList list = list(
                ViewKind.PAIRED,
                VersionRange.of(3),
                ChangeFilter.NONE.withHidden(Set.of(ChangeOperation.UNCHANGED)),
                null);
        assertThat(list.counts()).isEqualTo(new ChangeCounts(0, 2, 2, 0, 1, 0));
        assertThat(list.rows()).isEqualTo(2);
    }

    @Test
    void filtersLookAtEitherImageOfTheWholeRange() {
        assertThat(paired(ChangeFilter.NONE.withTyped("id = 2")))
                .containsExactly(
                        "4 update 2,Paid,null > 900,new,null",
                        "3 update 2,Paid,2 > 2,Paid,null",
                        "2 update 2,new,2 > 2,Paid,2",
                        "1 insert 2,new,2");
        assertThat(paired(ChangeFilter.NONE.withTyped("pAI"))).hasSize(8);
        assertThat(paired(ChangeFilter.NONE.withChangedColumn("amount")))
                .hasSize(2)
                .allMatch(line -> line.startsWith("3 update"));
        assertThat(paired(ChangeFilter.NONE.withTyped(
                        "amount BETWEEN 499 AND 600 AND _change_type = 'delete' AND _commit_timestamp < now()")))
                .containsExactly("6 delete 500,new,500");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "amout > 1|problem.where",
                "id = = 1|problem.where",
                "id / 0 > 1|problem.where",
                "id > 1; DROP TABLE x|problem.where",
                "abs(id)|problem.where.notBoolean",
                "max(id) > 1|problem.where.notPerRow",
                "id > (SELECT max(id) FROM range(3))|problem.where.notPerRow"
            })
    void aFaultyConditionSaysWhatIsWrong(String sql, String key) {
        assertThat(assertProblem(key, () -> paired(ChangeFilter.NONE.withTyped(sql)))
                        .summary())
                .doesNotContain("\n", "SQLSTATE");
    }

    @Test
    void sortingCoversTheWholeRange() {
        assertThat(TestTable.texts(list(ViewKind.RAW, ALL, ChangeFilter.NONE, new ChangeQuery.Sort("id", true))))
                .startsWith("4 update_postimage 900,new,null", "6 delete 500,new,500", "1 insert 500,new,500");
    }

    @Test
    void theNetViewOmitsRowsThatWereInsertedAndDeletedOrChangedBack() {
        ChangeList net = list(ViewKind.NET, new VersionRange(2, 6), ChangeFilter.NONE, null);
        assertThat(TestTable.texts(net))
                .containsExactlyInAnyOrder(
                        "4 delete 2,new,2", "4 insert 900,new,null", "6 delete 3,new,3", "6 delete 500,new,500");
        assertThat(net.warnings()).containsExactly(Text.of("remark.guessedKey", "id"));
        assertThat(TestTable.texts(list(ViewKind.NET, new VersionRange(2, 3), ChangeFilter.NONE, null)))
                .contains("3 update 3,new,3 > 3,Paid,null");
        assertThat(list(ViewKind.NET, ALL, ChangeFilter.NONE, null).counts()).isEqualTo(new ChangeCounts(498, 0, 0, 0));
    }

    @Test
    void aCommitsSummaryShowsThatAMergeNulledAColumn() {
        LongFunction<List<ColumnProfile>> columns =
                version -> loader.summary(table.timeline().at(version), PairingOptions.NONE, new Cancellation())
                        .orElseThrow()
                        .columns();
        assertThat(columns.apply(3))
                .extracting(ColumnProfile::column, ColumnProfile::changed, ColumnProfile::nulled)
                .containsExactly(tuple(table.column("amount"), 2L, 2L));
        assertThat(columns.apply(2))
                .flatMap(ColumnProfile::transitions)
                .containsExactly(new ColumnProfile.Transition(new ValueDiff("", "new", "Paid"), 3, true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowsHistoryFollowsItThroughAChangeOfKey(boolean withKey) {
        ChangeRow picked = list(ViewKind.PAIRED, VersionRange.of(2), ChangeFilter.NONE.withTyped("id = 2"), null)
                .slice(1, 1)
                .get(0)
                .row()
                .orElseThrow();
        RowHistory history = TestSpark.CHANGES.historyOf(
                table.timeline(), picked, withKey ? List.of(table.column("id")) : List.of(), false, new Cancellation());
        assertThat(history.events())
                .extracting(event -> TestTable.text(event.change()))
                .containsExactlyElementsOf(paired(ChangeFilter.NONE.withTyped("id = 2")));
        assertThat(history.lastChanged(table.column("amount")).orElseThrow().version())
                .isEqualTo(3);
        assertThat(history.lastChanged(table.column("status")).orElseThrow().version())
                .isEqualTo(4);
    }

    @Test
    void aRowsHistoryReachesIntoCommitsTooLargeToReadWhole(@TempDir Path root) {
        TestTable large = TestTable.create(root, "id BIGINT, noise STRING")
                .sql("INSERT INTO $T SELECT id, repeat(sha2(string(id), 512), 1) FROM range(160000)")
                .insert("(-1, 'a')")
                .sql("UPDATE $T SET id = -7 WHERE id = 7");
        assertThat(large.timeline().at(1).fileSummary().bytes()).isGreaterThan(RowHistoryReader.WHOLE_BYTES);
        ChangeRow picked = large.listChanges(
                VersionRange.of(3),
                ChangeQuery.of(ViewKind.PAIRED),
                false,
                list -> list.slice(1, 1).get(0).row().orElseThrow());
        assertThat(TestSpark.CHANGES
                        .historyOf(large.timeline(), picked, List.of(large.column("id")), false, new Cancellation())
                        .events())
                .extracting(
                        event -> event.commit().version(),
                        event -> event.change().latest().values().get(0))
                .containsExactly(tuple(3L, -7L), tuple(1L, 7L));
    }

    @Test
    void makingASortedOrNetListAgainAndAgainTakesNoMoreDisk() {
        ChangeQuery.Sort byStatus = new ChangeQuery.Sort("status", false);
        List<Long> sizes = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            ChangeList sorted = list(ViewKind.PAIRED, ALL, ChangeFilter.NONE, byStatus);
            ChangeList net = list(ViewKind.NET, ALL, ChangeFilter.NONE.withTyped("new"), byStatus);
            assertThat(sorted.slice(0, 5))
                    .as("the list before the newest can still be shown")
                    .hasSize(5);
            sizes.add(((ChangeSequence.Stored) net.sequences().get(0)).store().bytes());
        }
        assertThat(sizes.subList(2, 12)).containsOnly(sizes.get(2));
    }
}
