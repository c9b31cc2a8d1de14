package app.tidemark.changes.prune;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.pair.PairingOptions;
import app.tidemark.changes.pair.StoredChangeReader;
import app.tidemark.changes.pair.UpdatePairer;
import app.tidemark.changes.read.ReadSplit;
import app.tidemark.changes.read.VersionReader;
import app.tidemark.changes.store.RowStore;
import app.tidemark.changes.view.WherePredicate;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.condition.WhereClause;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.Field;
import app.tidemark.model.Pairing;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.testing.PruningOracle;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random conditions over random histories. */
class PrunedHistoryTest {
    private static final Cancellation NEVER = new Cancellation();
    private final Random random = new Random(Long.getLong("seed", 1));

    @Tag("slow")
    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource({"1, false, false", "2, true, false", "4, true, true"})
    void theSameHoldsForOtherKindsOfTable(long seed, boolean partitioned, boolean vectors) {
        eachViewEqualsSparksFilterOverTheUnprunedOne(seed, partitioned, vectors);
    }

    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource("3, false, true")
    void eachViewEqualsSparksFilterOverTheUnprunedOne(long seed, boolean partitioned, boolean vectors) {
        RandomHistory history = RandomHistory.shared(seed, partitioned, vectors);
        TestTable table = history.table();
        long latest = table.latest();
        int selective = PruningOracle.check(table, new VersionRange(0, latest), List.of(), random, 15)
                + PruningOracle.check(table, new VersionRange(3, latest), List.of("id"), random, 15)
                + PruningOracle.check(table, new VersionRange(2, latest - 1), List.of("qty", "region"), random, 5);
        assertThat(selective).isGreaterThan(30);
        for (String sql :
                List.of("qty = 1", "id IN (2, 5, 8)", "region = 'north' AND _change_type = 'update_postimage'")) {
            for (long version = 1; version <= latest; version++) {
                List<String> pairs =
                        pairsOfALargeCommit(table, version, sql, List.of()).lines();
                assertThat(pairs.stream().filter(line -> line.contains(" > ")).map(line -> line.split(" ", 3)[2]))
                        .as("version %d where %s", version, sql)
                        .isSubsetOf(history.updatesAt(version));
                assertThat(pairs)
                        .containsAll(unpruned(table, version, sql).stream()
                                .filter(line -> line.contains(" > "))
                                .toList());
            }
        }
    }

    private record Read(List<String> lines, boolean whole) {}

    /** Reads a commit as one of many megabytes would be read. The lines are those that match. */
    private static Read pairsOfALargeCommit(TestTable table, long version, String sql, List<Field> key) {
        Timeline timeline = table.timeline();
        WhereClause where = TestSpark.ENGINE.whereClause(sql, timeline.table().schema());
        WherePredicate matches = WherePredicate.of(where, TestSpark.ENGINE, NEVER);
        try (RowStore store = new RowStore(TestSpark.SCRATCH)) {
            UpdatePairer pairer = new UpdatePairer(store, NEVER);
            PairedMatchReader reader = new PairedMatchReader(
                    new VersionReader(TestSpark.ENGINE, timeline, store, NEVER),
                    timeline,
                    pairer,
                    where,
                    new PairingOptions(key, List.of(), Set.of()),
                    0);
            List<MatchedRows> found = ReadSplit.plan(timeline, VersionRange.of(version), commit -> true).stream()
                    .flatMap(split -> reader.read(split, whole -> {}).stream())
                    .toList();
            List<String> lines = found.stream()
                    .map(rows -> rows.pairs().orElseGet(() -> pairer.pair(timeline.at(version), rows.rows(), key)))
                    .flatMap(pairs -> Streams.stream(pairs.entries()))
                    .map(new StoredChangeReader(store, ViewKind.PAIRED)::read)
                    .filter(matches)
                    .map(change -> TestTable.text(change.decode()))
                    .toList();
            return new Read(lines, found.stream().anyMatch(MatchedRows::whole));
        }
    }

    private static List<String> unpruned(TestTable table, long version, String sql) {
        ChangeQuery query = new ChangeQuery(
                ViewKind.PAIRED, List.of(), new ChangeFilter(Set.of(), "", "", sql), Optional.empty(), false);
        return table.listChanges(VersionRange.of(version), query, true, TestTable::texts);
    }

    @Test
    void aLargeCommitIsReadWholeOnlyIfNothingElseFindsTheOtherImage(@TempDir Path root) {
        TestTable table = TestTable.create(root.resolve("t"), "id INT, qty INT, note STRING")
                .insert("(1, 10, 'a'), (2, 20, 'b'), (3, 30, 'c')")
                .sql("UPDATE $T SET qty = qty + 1", "UPDATE $T SET id = id + 1");
        assertThat(pairsOfALargeCommit(table, 2, "qty = 21", List.of()))
                .isEqualTo(new Read(List.of("2 update 2,20,b > 2,21,b"), false));
        assertThat(pairsOfALargeCommit(table, 3, "id = 3 AND qty = 21", List.of()))
                .as("the likely key has changed")
                .isEqualTo(new Read(List.of("3 update 2,21,b > 3,21,b"), true));
        assertThat(pairsOfALargeCommit(table, 3, "id = 4", List.of(table.column("note"))))
                .isEqualTo(new Read(List.of("3 update 3,31,c > 4,31,c"), false));
    }

    @Test
    void rowIdsPairAndReconstructWhatNothingElseCould(@TempDir Path root) {
        String swap = "UPDATE $T SET id = 3 - id, region = IF(region = 'n', 's', 'n') WHERE id < 3";
        TestTable table = TestTable.create(
                        root.resolve("t"),
                        "id INT, region STRING",
                        "region",
                        TestTable.FEED_ON + ", 'delta.enableRowTracking' = 'true'")
                .insert("(1, 'n'), (2, 's'), (7, 'n')")
                .sql(swap)
                .feed(false)
                .sql(swap);
        for (long version : List.of(2L, 4L)) {
            assertThat(unpruned(table, version, ""))
                    .containsExactlyInAnyOrder(version + " update 1,n > 2,s", version + " update 2,s > 1,n");
            assertThat(table.readBySpark(VersionRange.of(version))).hasSize(4);
            Pairing pairing = table.listChanges(
                    VersionRange.of(version),
                    ChangeQuery.of(ViewKind.PAIRED),
                    true,
                    list -> list.findings()
                            .commits()
                            .get(0)
                            .updates()
                            .orElseThrow()
                            .pairing());
            assertThat(pairing.inWords()).isEqualTo("paired by their row ids");
        }
        assertThat(pairsOfALargeCommit(table, 2, "id = 1 AND _change_type = 'update_preimage'", List.of()))
                .isEqualTo(new Read(List.of("2 update 1,n > 2,s"), false));
        assertThat(PruningOracle.check(table, new VersionRange(1, 4), List.of(), random, 10))
                .isPositive();
    }
}
