package app.tidemark.changes;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.view.ChangeList;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.model.Change;
import app.tidemark.model.ChangeOperation;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Timeline;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import app.tidemark.testing.RandomHistory;
import app.tidemark.testing.TestSpark;
import app.tidemark.testing.TestTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomHistoryTest {
    @Tag("slow")
    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource({"1, false, false", "2, true, false", "4, true, true"})
    void theSameHoldsForOtherKindsOfTable(long seed, boolean partitioned, boolean vectors) {
        noPairIsWrongAndTheNetChangeTurnsOneVersionIntoTheOther(seed, partitioned, vectors);
    }

    @ParameterizedTest(name = "seed {0}, partitioned {1}, deletion vectors {2}")
    @CsvSource("3, false, true")
    void noPairIsWrongAndTheNetChangeTurnsOneVersionIntoTheOther(long seed, boolean partitioned, boolean vectors) {
        RandomHistory history = RandomHistory.shared(seed, partitioned, vectors);
        Timeline timeline = history.table().timeline();
        long latest = timeline.latest().version();
        assertThat(history.table().rows())
                .as("the model itself")
                .containsExactlyInAnyOrderElementsOf(history.stateAt(latest));
        try (RangeLoader loader = TestSpark.CHANGES.newLoader()) {

            BiFunction<VersionRange, ViewKind, ChangeList> list = (range, view) -> loader.load(
                    new RangeLoader.Selection(timeline, range, false),
                    ChangeQuery.of(view),
                    new Cancellation(),
                    RangeLoader.Listener.NONE);
            assertThat(TestTable.texts(list.apply(timeline.versions(), ViewKind.RAW)))
                    .containsExactlyInAnyOrderElementsOf(history.table().sparkFeed(0, latest));
            long pairs = 0;
            for (long from = 1; from <= latest; from++) {
                pairs += checkPairs(
                        changes(list.apply(VersionRange.of(from), ViewKind.PAIRED)),
                        history.updatesAt(from),
                        !partitioned);
                assertThat(applied(
                                history.stateAt(from - 1), changes(list.apply(VersionRange.of(from), ViewKind.PAIRED))))
                        .containsExactlyInAnyOrderElementsOf(history.stateAt(from));
                for (long to = from; to <= latest; to++) {
                    List<Change> net = changes(list.apply(new VersionRange(from, to), ViewKind.NET));
                    assertThat(applied(history.stateAt(from - 1), net))
                            .as("versions %d to %d", from, to)
                            .containsExactlyInAnyOrderElementsOf(history.stateAt(to));
                    assertThat(Collections.disjoint(side(net, Change::before), side(net, Change::after)))
                            .as("nothing is left that cancels")
                            .isTrue();
                }
            }
            assertThat(pairs).isPositive();
        }
    }

    private static int checkPairs(List<Change> changes, List<String> truth, boolean mustPairAll) {
        List<String> left = new ArrayList<>(truth);
        for (Change change : changes) {
            if (change.before() != null && change.after() != null) {
                String pair = TestTable.cells(change.before()) + " > " + TestTable.cells(change.after());
                assertThat(left.remove(pair))
                        .as("%s at version %d is among %s", pair, change.version(), truth)
                        .isTrue();
            }
        }
        if (mustPairAll) {
            assertThat(changes).noneMatch(change -> change.operation() == ChangeOperation.UNPAIRED);
        }
        return truth.size() - left.size();
    }

    private static List<Change> changes(ChangeList list) {
        List<Change> changes = new ArrayList<>();
        list.forEachRow(new Cancellation(), change -> changes.add((Change) change.decode()));
        return changes;
    }

    private static List<String> side(List<Change> changes, Function<Change, ChangeRow> side) {
        return changes.stream()
                .map(side)
                .filter(Objects::nonNull)
                .map(TestTable::cells)
                .toList();
    }

    private static List<String> applied(List<String> state, List<Change> changes) {
        List<String> rows = new ArrayList<>(state);
        side(changes, Change::before)
                .forEach(row -> assertThat(rows.remove(row))
                        .as("%s was there to be removed", row)
                        .isTrue());
        rows.addAll(side(changes, Change::after));
        return rows;
    }
}
