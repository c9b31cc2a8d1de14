package app.tidemark.changes.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import app.tidemark.changes.DiffLoader;
import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.export.ExportFile;
import app.tidemark.changes.export.OutputFormat;
import app.tidemark.changes.export.ReportSubject;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.engine.ExceptionTranslator;
import app.tidemark.error.ErrorCode;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.SnapshotPair;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.VersionSpec;
import app.tidemark.model.ViewKind;
import app.tidemark.testing.ClusterOracle;
import app.tidemark.testing.OrdersTable;
import app.tidemark.testing.RandomConditions;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jobs that a cluster runs, here on the local session. {@code ClusterIT} runs them on real workers. */
class ClusterListTest {
    private static final Cancellation NEVER = new Cancellation();

    @ParameterizedTest
    @EnumSource
    void aRandomQueryGivesTheSameListAsOnThisComputer(ViewKind view) {
        TestTable table = RandomHistory.shared(3, false, true).table();
        VersionRange all = table.timeline().versions();
        Random random = new Random(Long.getLong("seed", 1) + view.name().length());
        RandomConditions conditions =
                new RandomConditions(random, table.timeline().table().schema(), table.readBySpark(all));
        ClusterOracle.check(table, all, ChangeQuery.of(view));
        for (int i = 0; i < Integer.getInteger("queries", 4); i++) {
            ChangeFilter filter = new ChangeFilter(
                    random.nextBoolean() ? Set.of() : Set.of(ChangeOperation.INSERT),
                    "",
                    random.nextInt(4) == 0 ? "nor" : "",
                    i == 0 ? "abs(qty) < 2" : conditions.next(false));
            Optional<ChangeQuery.Sort> sort = Optional.of(new ChangeQuery.Sort(
                            List.of("qty", "region", ChangeRow.CHANGE_TYPE).get(i % 3), random.nextBoolean()))
                    .filter(wanted -> random.nextBoolean());
            ChangeQuery query = new ChangeQuery(
                    view, random.nextBoolean() ? List.of() : List.of("id"), filter, sort, random.nextBoolean());
            ClusterOracle.check(table, new VersionRange(random.nextInt(4), all.to()), query);
        }
    }

    @Test
    void aResultOfManyBlocksIsPagedAndExportedInOrder(@TempDir Path root) {
        TestTable table = TestTable.create(root.resolve("t"), "id BIGINT, note STRING")
                .sql("INSERT INTO $T SELECT id, repeat('x', 500) FROM range(0, 5000, 1, 3)");
        ChangeQuery query = new ChangeQuery(
                ViewKind.RAW, List.of(), ChangeFilter.NONE, Optional.of(new ChangeQuery.Sort("id", true)), false);
        Path file = root.resolve("out.parquet");
        RangeLoader.Selection selection = new RangeLoader.Selection(table.timeline(), VersionRange.of(1), false);
        ClusterOracle.ON_CLUSTER.load(selection, query, NEVER, RangeLoader.Listener.NONE, list -> {
            for (long from : List.of(4_990L, 0L, 2_345L)) {
                assertThat(list.slice(from, 600).stream()
                                .map(line -> line.row().orElseThrow().values().get(0)))
                        .isEqualTo(LongStream.range(from, Math.min(5_000, from + 600))
                                .mapToObj(i -> 4_999 - i)
                                .toList());
            }
            ClusterOracle.ON_CLUSTER.export(
                    list,
                    ReportSubject.named("t"),
                    new ExportFile(file, OutputFormat.PARQUET, true),
                    NEVER,
                    rows -> {});
        });
        assertThat(TestSpark.spark().read().parquet(file.toString()).collectAsList().stream()
                        .map(row -> row.getLong(0)))
                .isEqualTo(LongStream.range(0, 5_000).mapToObj(i -> 4_999 - i).toList());
    }

    @Test
    void aConditionThatFailsOnAnExecutorIsTheUsersError() {
        TestTable table = RandomHistory.shared(3, false, true).table();
        ChangeQuery query = new ChangeQuery(
                ViewKind.RAW,
                List.of(),
                new ChangeFilter(Set.of(), "", "", "1 / (id - id) > 0"),
                Optional.empty(),
                false);
        RangeLoader.Selection selection = new RangeLoader.Selection(table.timeline(), VersionRange.of(1), false);
        Throwable failure = catchThrowable(
                () -> ClusterOracle.ON_CLUSTER.load(selection, query, NEVER, RangeLoader.Listener.NONE, list -> {}));
        assertThat(ExceptionTranslator.translate(failure).code()).isEqualTo(ErrorCode.WHERE_INVALID);
    }

    @ParameterizedTest
    @EnumSource
    void ignoredColumnsAndAConditionOnBothImagesGiveTheSameList(ViewKind view) {
        TestTable table = OrdersTable.shared();
        ChangeFilter filter =
                ChangeFilter.NONE.withIgnored(List.of("updated_at")).withWhere("after.amount + 0 <= before.amount");
        ClusterOracle.check(
                table,
                new VersionRange(2, 4),
                new ChangeQuery(view, List.of("order_id"), filter, Optional.empty(), true));
    }

    @Test
    void aDiffGivesTheSameLines() {
        Timeline timeline = RandomHistory.shared(3, false, true).table().timeline();
        SnapshotPair snapshots = new SnapshotPair(
                new SnapshotPair.Snapshot(timeline, 2), SnapshotPair.Snapshot.of(timeline, VersionSpec.LATEST));
        try (DiffLoader local = TestSpark.CHANGES.newDiffLoader(snapshots);
                DiffLoader cluster = ClusterOracle.ON_CLUSTER.newDiffLoader(snapshots)) {
            ChangeList expected = local.load(ChangeQuery.of(ViewKind.NET), NEVER, RangeLoader.Listener.NONE);
            ChangeList found = cluster.load(ChangeQuery.of(ViewKind.NET), NEVER, RangeLoader.Listener.NONE);
            assertThat(found.sequences()).allMatch(ClusterChanges.Slice.class::isInstance);
            assertThat(TestTable.texts(found))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(TestTable.texts(expected));
            assertThat(found.warnings()).isEqualTo(expected.warnings());
        }
    }
}
