package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.ChangeFeedService;
import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.cluster.ClusterChanges;
import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.List;
import java.util.stream.LongStream;

/** Checks that a list built by Spark jobs equals the list built from rows on this computer's disk. */
public final class ClusterOracle {
    private static final Cancellation NEVER = new Cancellation();
    public static final ChangeFeedService ON_CLUSTER = new ChangeFeedService(TestSpark.asCluster(), TestSpark.SCRATCH);

    private ClusterOracle() {}

    public static void check(TestTable table, VersionRange range, ChangeQuery query) {
        RangeLoader.Selection selection = new RangeLoader.Selection(table.timeline(), range, true);
        try (RangeLoader local = TestSpark.CHANGES.newLoader();
                RangeLoader cluster = ON_CLUSTER.newLoader()) {
            ChangeList expected = local.load(selection, query, NEVER, RangeLoader.Listener.NONE);
            ChangeList found = cluster.load(selection, query, NEVER, RangeLoader.Listener.NONE);
            assertThat(found.sequences()).allMatch(ClusterChanges.Slice.class::isInstance);
            assertThat(found.counts()).as("%s of %s", query, range).isEqualTo(expected.counts());
            if (!found.findings().pruned()) {
                assertThat(found.findings().key()).isEqualTo(expected.findings().key());
                assertThat(found.warnings()).isEqualTo(expected.warnings());
                assertThat(found.findings().commits())
                        .isEqualTo(expected.findings().commits());
            }
            if (query.view() == ViewKind.NET) {
                // Within a version, a local net view lists its lines in the order in which their commits were read.
                assertThat(lines(found))
                        .as("%s of %s", query, range)
                        .containsExactlyInAnyOrderElementsOf(lines(expected));
            } else {
                assertThat(lines(found)).as("%s of %s", query, range).isEqualTo(lines(expected));
            }
        }
    }

    /** Read a few lines at a time, as a grid does. */
    private static List<String> lines(ChangeList list) {
        return LongStream.iterate(0, from -> from < list.size(), from -> from + 7)
                .mapToObj(from -> list.slice(from, 7))
                .flatMap(List::stream)
                .map(TestTable::text)
                .toList();
    }
}
