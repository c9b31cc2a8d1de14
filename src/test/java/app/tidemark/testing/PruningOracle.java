package app.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;

import app.tidemark.changes.RangeLoader;
import app.tidemark.changes.pair.StoredChange;
import app.tidemark.changes.view.SqlCondition;
import app.tidemark.concurrent.Cancellation;
import app.tidemark.error.ErrorCode;
import app.tidemark.error.TidemarkException;
import app.tidemark.model.ChangeFilter;
import app.tidemark.model.ChangeQuery;
import app.tidemark.model.ChangeRow;
import app.tidemark.model.Schema;
import app.tidemark.model.VersionRange;
import app.tidemark.model.ViewKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Checks that a list read for a condition is the list read without it, less the lines that Spark's filter rejects. */
public final class PruningOracle {
    private static final Cancellation NEVER = new Cancellation();

    private PruningOracle() {}

    /** Tries some random conditions in each view, and returns how many of them kept some lines and dropped others. */
    public static int check(TestTable table, VersionRange range, List<String> key, Random random, int conditions) {
        RangeLoader.Selection selection = new RangeLoader.Selection(table.timeline(), range, true);
        Schema columns = table.timeline().columns(range);
        List<ChangeRow> rows = new ArrayList<>();
        load(
                selection,
                ChangeQuery.of(ViewKind.RAW),
                change -> rows.add(change.latest().decode()));
        RandomConditions generator = new RandomConditions(random, columns, rows);
        int selective = 0;
        for (int i = 0; i < conditions; i++) {
            String sql = generator.next(false);
            SqlCondition inSpark = SqlCondition.compile(TestSpark.spark(), sql, columns);
            for (ViewKind view : ViewKind.values()) {
                List<String> expected = new ArrayList<>();
                List<String> dropped = new ArrayList<>();
                List<String> found = new ArrayList<>();
                Function<String, ChangeQuery> query = where ->
                        new ChangeQuery(view, key, new ChangeFilter(Set.of(), "", "", where), Optional.empty(), false);
                try {
                    load(
                            selection,
                            query.apply(""),
                            change ->
                                    (change.anyRow(inSpark) ? expected : dropped).add(TestTable.text(change.decode())));
                } catch (TidemarkException refused) {
                    // The unpruned list can't be built either, so there is nothing to compare.
                    assertThat(refused.code()).isIn(ErrorCode.NET_RESTORED_COLUMN, ErrorCode.WHERE_INVALID);
                    continue;
                }
                load(selection, query.apply(sql), change -> found.add(TestTable.text(change.decode())));
                assertThat(found).as("%s view of %s where %s", view, range, sql).isEqualTo(expected);
                selective += expected.isEmpty() || dropped.isEmpty() ? 0 : 1;
            }
        }
        return selective;
    }

    private static void load(RangeLoader.Selection selection, ChangeQuery query, Consumer<StoredChange> visit) {
        TestSpark.CHANGES.load(
                selection, query, NEVER, RangeLoader.Listener.NONE, list -> list.forEachRow(NEVER, visit));
    }
}
